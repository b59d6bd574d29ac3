import { createHash, generateKeyPairSync, randomBytes, sign } from "node:crypto";
import { isoCBOR } from "@simplewebauthn/server/helpers";

const sha256 = (data) => createHash("sha256").update(data).digest();
const encode = (bytes) => Buffer.from(bytes).toString("base64url");
const bytesOf = (text) => new Uint8Array(Buffer.from(text, "base64url"));
const flags = { present: 0x01, verified: 0x04, withKey: 0x40 };

/** A browser with one ES256 passkey. `create` and `sign` answer a prompt, and `faults` spoil that answer. */
export function passkeyDevice(publicUrl, id = encode(randomBytes(16))) {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  let uses = 0;

  function begin(type, challenge, more, faults) {
    const {
      origin = publicUrl,
      host = new URL(publicUrl).hostname,
      isVerified = true,
      counter = ++uses,
    } = faults;
    const state = Buffer.alloc(5);
    state.writeUInt8(flags.present | (isVerified ? flags.verified : 0) | more);
    state.writeUInt32BE(counter, 1);
    return [Buffer.from(JSON.stringify({ type, challenge, origin })), Buffer.concat([sha256(host), state])];
  }
  const answer = (client, response) =>
    JSON.stringify({
      id,
      rawId: id,
      type: "public-key",
      clientExtensionResults: {},
      response: { clientDataJSON: encode(client), ...response },
    });
  const signatureOf = (data, client) => sign("sha256", Buffer.concat([data, sha256(client)]), privateKey);

  return {
    id,
    create({ create }, { signsItself = false, ...faults } = {}) {
      const [client, start] = begin("webauthn.create", create.challenge, flags.withKey, faults);
      const { x, y } = publicKey.export({ format: "jwk" });
      const coseKey = new Map([
        [1, 2],
        [3, -7],
        [-1, 1],
        [-2, bytesOf(x)],
        [-3, bytesOf(y)],
      ]);
      const model = Buffer.alloc(16);
      const rawId = bytesOf(id);
      const data = Buffer.concat([start, model, Buffer.of(0, rawId.length), rawId, isoCBOR.encode(coseKey)]);
      const statement = signsItself ? { alg: -7, sig: new Uint8Array(signatureOf(data, client)) } : {};
      const attestation = {
        fmt: signsItself ? "packed" : "none",
        attStmt: new Map(Object.entries(statement)),
        authData: new Uint8Array(data),
      };
      const attestationObject = encode(isoCBOR.encode(new Map(Object.entries(attestation))));
      return answer(client, { attestationObject, transports: ["internal", "not-invented-yet"] });
    },
    sign(prompt, faults = {}) {
      const [client, data] = begin("webauthn.get", prompt.sign.challenge, 0, faults);
      return answer(client, {
        authenticatorData: encode(data),
        signature: encode(signatureOf(data, client)),
      });
    },
  };
}
