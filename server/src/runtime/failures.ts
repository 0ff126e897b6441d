// ONNX Runtime's failures, in words for a writer.

const SOURCE_FILE = String.raw`(?:[A-Z]:)?[\w./\\+-]*\.(?:cc|cpp|cu|mm|h|hpp)`;
/** A signature, perhaps after its return type. Brackets in its parameters nest one deep. */
const SIGNATURE = String.raw`(?:[^\s()]+ ){0,4}?[^\s()]*::[^\s()]+\((?:[^()]|\([^()]*\))*\)\S*(?: const)?(?: \[with .*?\])?`;
/** Where in its source it failed, in a function that may be named alone, and the condition that it had tested. */
const ORIGIN = new RegExp(String.raw` ?${SOURCE_FILE}:\d+ (?:${SIGNATURE}|\S+)(?: .*? was false\.)?`, "g");
/** The same from DirectML, with addresses and a thread's number. */
const DIRECTML_ORIGIN = new RegExp(String.raw`${SOURCE_FILE}\(\d+\).*? tid\(\w+\) `, "g");
const STATUS_CODE = /\[ONNXRuntimeError\] : \d+ : \w+ : /g;

const REMEDIES: Readonly<Record<string, string>> = {
  win32: `install the latest Microsoft Visual C++ Redistributable for ${process.arch}`,
  darwin: "it needs macOS 14 or later on Apple silicon",
  linux: "it needs glibc 2.28 or later on x64 or arm64, and does not run with musl, as on Alpine",
};

/** The error's first line, without places in C++ sources. */
export function reasonOf(error: unknown): string {
  const [line] = (error instanceof Error ? error.message : String(error)).trim().split(/\r?\n/, 1);
  return line.replace(DIRECTML_ORIGIN, "").replace(ORIGIN, "").replace(STATUS_CODE, "").trim();
}

/** A Visual C++ runtime that is older than the library crashes it as it loads, where a missing one gives an error. */
export function crashHint(platform: string = process.platform): string {
  return platform === "win32" ? `; if it has never run here, ${REMEDIES.win32}` : "";
}

/** What to do about a native library that the system would not load. */
export function loadFailure(error: unknown, platform: string = process.platform): string {
  const isAbsent = (error as NodeJS.ErrnoException).code === "MODULE_NOT_FOUND";
  const remedy = isAbsent
    ? `this copy of Misprint holds none for ${platform}-${process.arch}; it is built for linux-x64, linux-arm64, ` +
      "darwin-arm64, win32-x64 and win32-arm64, and npm leaves those out under --omit=optional"
    : (REMEDIES[platform] ?? "it runs on Linux, macOS and Windows");
  return `ONNX Runtime cannot be loaded: ${remedy} (${reasonOf(error)})`;
}
