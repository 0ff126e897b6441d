const TEXT_FILE = /\.(?:txt|text)$/i;
const PROGRAMS_TEXT_FILE =
  /(?:^|[\\/])(?:CMake\w*|[\w.-]*(?:requirements|constraints)[\w.-]*|robots|conanfile|runtime|packages|meson_options)\.txt$/i;

/** Whether a file that is read as plain text is known to be that, and not code of some type that we cannot parse. */
export function isPlainProse(path: string): boolean {
  return TEXT_FILE.test(path) && !PROGRAMS_TEXT_FILE.test(path);
}
