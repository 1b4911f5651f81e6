import { rootCertificates } from 'node:tls'
import { readStart } from './files/paths.ts'
import { SYSTEM_BUNDLES } from './files/system.ts'
import type { Environment } from './types.ts'

/** Variables that name a whole bundle of certificate authorities. */
export const BUNDLE_VARIABLES = [
  'SSL_CERT_FILE',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
]
export const CA_VARIABLES = ['NODE_EXTRA_CA_CERTS', ...BUNDLE_VARIABLES]

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[\w\s+/=]+-----END CERTIFICATE-----/g

/** Certificates in PEM form. */
export interface Trust {
  all: string[]
  /** Those that Node has to be told of, since it does not read the system's. */
  extra: string[]
}

/** The system's certificate authorities, and those in the files that the environments name. */
export async function trustOf(...environments: Environment[]): Promise<Trust> {
  const named = environments.flatMap((it) => CA_VARIABLES.flatMap((name) => it[name] || []))
  const [system, extra] = await Promise.all([certificatesIn(SYSTEM_BUNDLES), certificatesIn(named)])
  return {
    all: [...new Set([...(system.length > 0 ? system : rootCertificates), ...extra])],
    extra,
  }
}

/** A PEM file can hold a private key as well, which must stay out of the sandbox. */
async function certificatesIn(files: string[]): Promise<string[]> {
  const texts = await Promise.all([...new Set(files)].map((file) => readStart(file)))
  return [...new Set(texts.join('\n').match(CERTIFICATE))]
}
