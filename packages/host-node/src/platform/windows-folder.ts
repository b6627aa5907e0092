import { toNamespacedPath } from "node:path";
import { loadKoffi } from "./libc.ts";

// Windows ignores a folder's mode, and has an owner and an access list instead. Here both are written in SDDL, which,
// unlike the output of `icacls`, does not depend on the system's language.

const OWNER_AND_ACCESS_LIST = 0x1 | 0x4;
const SDDL_REVISION = 1;
const FILE_OBJECT = 1;
const THIS_PROCESS_TOKEN = -4;
const TOKEN_USER = 1;
/** A `TOKEN_USER` with the longest SID takes 84 bytes. */
const TOKEN_USER_BYTES = 128;
const ERROR_ALREADY_EXISTS = 183;

/**
 * The system and administrators, who like root can read anything anyway; the stand-ins for the owner; and app
 * containers, whose entries only limit what their user already has.
 */
const HARMLESS_TRUSTEE = /^(?:SY|BA|CO|OW|AC|S-1-15-[\d-]+)$/;

export interface WindowsFolders {
  /** Makes a folder that only this user can enter, unless it exists. Its parent must exist. */
  createPrivate(path: string): void;
  isPrivate(path: string): boolean;
}

/** Whether a security descriptor lets in nobody but `user`. Entries that only files in the folder inherit count too. */
export function admitsOnly(user: string, sddl: string): boolean {
  // A folder with no access list is open to everyone, and does not match.
  const [, owner, entries = ""] = /^O:([^:]+)D:(?:P|AI|AR)*((?:\([^()]*\))*)$/.exec(sddl) ?? [];
  const granted = [...entries.matchAll(/\((?!D;)[^()]*;([^;()]*)\)/g)].map(([, trustee]) => trustee);
  return [owner, ...granted].every((trustee = "") => trustee === user || HARMLESS_TRUSTEE.test(trustee));
}

let folders: WindowsFolders | undefined;

/** The first call loads native code. */
export function windowsFolders(): WindowsFolders {
  folders ??= loadFolders();
  return folders;
}

function loadFolders(): WindowsFolders {
  const koffi = loadKoffi();
  const [kernel, security] = [koffi.load("kernel32.dll"), koffi.load("advapi32.dll")];
  const attributes = koffi.struct({ size: "uint32_t", descriptor: "void *", isInherited: "int" });
  const createDirectory = kernel.func("__stdcall", "CreateDirectoryW", "int", ["str16", koffi.pointer(attributes)]);
  const lastError = kernel.func("uint32_t __stdcall GetLastError()");
  const free = kernel.func("void * __stdcall LocalFree(void *)");
  const tokenInformation = security.func(
    "int __stdcall GetTokenInformation(intptr_t, int, void *, uint32_t, _Out_ uint32_t *)",
  );
  const sidToText = security.func("int __stdcall ConvertSidToStringSidW(void *, _Out_ void **)");
  const fromSddl = security.func(
    "int __stdcall ConvertStringSecurityDescriptorToSecurityDescriptorW(str16, uint32_t, _Out_ void **, void *)",
  );
  const toSddl = security.func(
    "int __stdcall ConvertSecurityDescriptorToStringSecurityDescriptorW(void *, uint32_t, uint32_t, _Out_ void **, void *)",
  );
  const securityOf = security.func(
    "uint32_t __stdcall GetNamedSecurityInfoW(str16, int, uint32_t, void *, void *, void *, void *, _Out_ void **)",
  );

  const failure = (code: number): Error => new Error(`Cannot make or check a private folder: Windows error ${code}`);
  const errorOf = (succeeded: number): number => (succeeded ? 0 : lastError());

  /** Makes a call that allocates its result and returns an error's code or 0. The result is freed after `use`. */
  function allocated<Result>(call: (out: unknown[]) => number, use: (pointer: unknown) => Result): Result {
    const out = [null];
    const code = call(out);
    if (code !== 0) throw failure(code);
    try {
      return use(out[0]);
    } finally {
      free(out[0]);
    }
  }
  const textAt = (pointer: unknown): string => koffi.decode.string16(pointer);
  const sddlOf = (descriptor: unknown): string =>
    allocated((out) => errorOf(toSddl(descriptor, SDDL_REVISION, OWNER_AND_ACCESS_LIST, out, null)), textAt);
  const withDescriptor = <Result>(sddl: string, use: (descriptor: unknown) => Result): Result =>
    allocated((out) => errorOf(fromSddl(sddl, SDDL_REVISION, out, null)), use);

  // The result points into itself, so it must be in memory that does not move.
  const token = koffi.alloc("uint8_t", TOKEN_USER_BYTES);
  const sid = allocated(
    (out) =>
      errorOf(
        tokenInformation(THIS_PROCESS_TOKEN, TOKEN_USER, token, TOKEN_USER_BYTES, [0]) &&
          sidToText(koffi.decode(token, "void *"), out),
      ),
    textAt,
  );
  koffi.free(token);
  // SDDL abbreviates some users, such as the built-in administrator, so ask how it writes this one.
  const user = withDescriptor(`O:${sid}D:P`, sddlOf).replace(/^O:|D:.*$/g, "");

  return {
    createPrivate(path) {
      // The list inherits nothing from the parent, and the files in the folder inherit it.
      const code = withDescriptor(`O:${sid}D:P(A;OICI;FA;;;${sid})(A;OICI;FA;;;SY)`, (descriptor) =>
        errorOf(
          createDirectory(toNamespacedPath(path), { size: koffi.sizeof(attributes), descriptor, isInherited: 0 }),
        ),
      );
      if (code !== 0 && code !== ERROR_ALREADY_EXISTS) throw failure(code);
    },
    isPrivate(path) {
      const read = (out: unknown[]): number =>
        securityOf(toNamespacedPath(path), FILE_OBJECT, OWNER_AND_ACCESS_LIST, null, null, null, null, out);
      return admitsOnly(user, allocated(read, sddlOf));
    },
  };
}
