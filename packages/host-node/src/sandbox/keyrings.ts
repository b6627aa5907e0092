// No namespace hides the kernel's keyrings, which can hold the user's Kerberos tickets and other secrets. So a sandbox
// gets a seccomp filter under which the calls for them fail, as they do in a Docker container.

/** For each kind of program that an x64 or arm64 kernel runs: `add_key`'s number. `request_key` and `keyctl` follow. */
const FIRST_KEY_CALLS = [
  { architecture: 0xc000_003e, first: 248 }, // x64
  { architecture: 0xc000_003e, first: 0x4000_0000 + 248 }, // x32
  { architecture: 0x4000_0003, first: 286 }, // i386
  { architecture: 0xc000_00b7, first: 217 }, // arm64
  { architecture: 0x4000_0028, first: 309 }, // arm
];

const [LOAD, IF_EQUAL, IF_ABOVE, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x25, 0x35, 0x06];
const [NUMBER_OFFSET, ARCHITECTURE_OFFSET] = [0, 4];
const [ALLOW, FAIL_WITH_ENOSYS] = [0x7fff_0000, 0x0005_0000 + 38];

/** An instruction of classic BPF, with how many instructions to skip if its test holds, and if it does not. */
type Instruction = [code: number, value: number, ifTrue?: number, ifFalse?: number];

/** The filter, as bubblewrap's `--seccomp` reads it. */
export function keyringFilter(): Buffer {
  const checks = FIRST_KEY_CALLS.flatMap(({ architecture, first }): Instruction[] => [
    [LOAD, ARCHITECTURE_OFFSET],
    [IF_EQUAL, architecture, 0, 4],
    [LOAD, NUMBER_OFFSET],
    [IF_AT_LEAST, first, 0, 2],
    [IF_ABOVE, first + 2, 1, 0],
    [RETURN, FAIL_WITH_ENOSYS],
  ]);
  return Buffer.concat([...checks, [RETURN, ALLOW] satisfies Instruction].map(encode));
}

function encode([code, value, ifTrue = 0, ifFalse = 0]: Instruction): Buffer {
  const bytes = Buffer.from([code, 0, ifTrue, ifFalse, 0, 0, 0, 0]);
  bytes.writeUInt32LE(value, 4);
  return bytes;
}
