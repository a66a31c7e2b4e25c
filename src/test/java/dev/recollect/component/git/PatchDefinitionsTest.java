package dev.recollect.component.git;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class PatchDefinitionsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "func (s *Store) readAll(ctx context.Context) error {",
        "    async def readAll(self):",
        "export default async function readAll() {",
        "export const readAll = () => {",
        "pub(crate) fn readAll<T>(x: T) {",
        "  private static Map<String, Long> readAll(Path file) {",
        "static const char *readAll(int fd)",
      })
  void findsTheName(String line) {
    assertThat(PatchDefinitions.in(line)).contains("readAll");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "    return readAll(file);",
        "  const local = readAll()",
        "// func readAll is slow",
        "readAll(x)"
      })
  void aUseIsNoDefinition(String line) {
    assertThat(PatchDefinitions.in(line)).isEmpty();
  }
}
