import {
  createHash,
  generateKeyPairSync,
  type KeyObject,
  randomBytes,
  sign,
  X509Certificate,
} from 'node:crypto'
import { isIP } from 'node:net'
import { createSecureContext, type SecureContext } from 'node:tls'
import { AsnConvert, OctetString } from '@peculiar/asn1-schema'
import * as x509 from '@peculiar/asn1-x509'

const ECDSA_WITH_SHA256 = '1.2.840.10045.4.3.2'
const COMMON_NAME = '2.5.4.3'
const DAY_MS = 86_400_000

export interface Authority {
  /** In PEM form. */
  certificate: string
  /** For a TLS server with these names or addresses. */
  contextFor(hosts: string[]): SecureContext
}

/** A certificate authority for one sandbox. Its key is only ever in memory. */
export function createAuthority(): Authority {
  const newKeys = () => generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const [own, server] = [newKeys(), newKeys()]
  const issuer = nameOf('workbench sandbox authority')
  const keyIdentifier = new x509.KeyIdentifier(
    createHash('sha1').update(derOf(own.publicKey)).digest(),
  )

  function issue(subject: x509.Name, key: KeyObject, extensions: x509.Extension[]): string {
    const algorithm = new x509.AlgorithmIdentifier({ algorithm: ECDSA_WITH_SHA256 })
    const tbsCertificate = new x509.TBSCertificate({
      version: x509.Version.v3,
      // The first byte keeps the number positive.
      serialNumber: Uint8Array.from([1, ...randomBytes(15)]).buffer,
      signature: algorithm,
      issuer,
      subject,
      validity: new x509.Validity({
        notBefore: new Date(Date.now() - DAY_MS),
        notAfter: new Date(Date.now() + 3650 * DAY_MS),
      }),
      subjectPublicKeyInfo: AsnConvert.parse(derOf(key), x509.SubjectPublicKeyInfo),
      extensions: new x509.Extensions(extensions),
    })
    const signature = sign(
      'sha256',
      Buffer.from(AsnConvert.serialize(tbsCertificate)),
      own.privateKey,
    )
    const certificate = new x509.Certificate({
      tbsCertificate,
      signatureAlgorithm: algorithm,
      signatureValue: Uint8Array.from(signature).buffer,
    })
    return new X509Certificate(Buffer.from(AsnConvert.serialize(certificate))).toString()
  }

  return {
    // Python 3.13 refuses a chain that lacks the key usage or the key identifiers.
    certificate: issue(issuer, own.publicKey, [
      extension(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: true }), true),
      extension(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.keyCertSign), true),
      extension(x509.id_ce_subjectKeyIdentifier, keyIdentifier),
    ]),

    contextFor(hosts) {
      const names = hosts.map(
        (host) => new x509.GeneralName(isIP(host) ? { iPAddress: host } : { dNSName: host }),
      )
      const cert = issue(nameOf('workbench sandbox'), server.publicKey, [
        extension(x509.id_ce_subjectAltName, new x509.SubjectAlternativeName(names)),
        extension(x509.id_ce_extKeyUsage, new x509.ExtendedKeyUsage([x509.id_kp_serverAuth])),
        extension(
          x509.id_ce_authorityKeyIdentifier,
          new x509.AuthorityKeyIdentifier({ keyIdentifier }),
        ),
      ])
      return createSecureContext({
        cert,
        key: server.privateKey.export({ type: 'pkcs8', format: 'pem' }),
      })
    },
  }
}

const derOf = (key: KeyObject) => key.export({ type: 'spki', format: 'der' })

function nameOf(utf8String: string): x509.Name {
  const value = new x509.AttributeValue({ utf8String })
  const attribute = new x509.AttributeTypeAndValue({ type: COMMON_NAME, value })
  return new x509.Name([new x509.RelativeDistinguishedName([attribute])])
}

const extension = (extnID: string, value: unknown, critical = false) =>
  new x509.Extension({ extnID, critical, extnValue: new OctetString(AsnConvert.serialize(value)) })
