import type { Description, ReadDescription } from '../contract.ts'
import { type OpenApiOptions, openApi } from './openapi.ts'
import type { OpenApiDocument } from './openapi-document.ts'

/** As `openApi`, on a copy of the file that `mend` has corrected in place. */
export function mendedOpenApi(
  mend: (document: OpenApiDocument) => void,
  options: OpenApiOptions,
): Description {
  return {
    load(read) {
      const document = structuredClone(read<OpenApiDocument>(options.file))
      mend(document)
      return openApi(options).load((() => document) as ReadDescription)
    },
  }
}
