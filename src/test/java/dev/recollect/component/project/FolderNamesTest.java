package dev.recollect.component.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

final class FolderNamesTest {
  @Test
  void aRelativePathIsSpelledAsGitDoesOnWindowsToo() {
    Path root = asOnWindows(Path.of("/shop"));
    assertThat(FolderNames.relative(root, Path.of("/shop/src/pool.py"))).isEqualTo("src/pool.py");
    assertThat(FolderNames.relative(root, Path.of("/shop"))).isEmpty();
  }

  @Test
  void elsewhereABackslashIsPartOfAName() {
    assertThat(FolderNames.relative(Path.of("/shop"), Path.of("/shop/a\\b"))).isEqualTo("a\\b");
  }

  /** It prints itself with backslashes, as do the paths that it returns. */
  private static Path asOnWindows(Path path) {
    return (Path)
        Proxy.newProxyInstance(
            FolderNamesTest.class.getClassLoader(),
            new Class<?>[] {Path.class},
            (_, method, arguments) ->
                switch (method.invoke(path, arguments)) {
                  case Path other -> asOnWindows(other);
                  case String text -> text.replace('/', '\\');
                  case null -> null;
                  case Object other -> other;
                });
  }
}
