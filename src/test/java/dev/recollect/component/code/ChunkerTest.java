package dev.recollect.component.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

final class ChunkerTest {
  private static final Path NATIVE = Path.of(System.getProperty("recollect.test.cache"), "native");
  private static final Chunker CHUNKER = new Chunker(NATIVE);

  /** Each § stands for a body long enough to be a span; "note é🙂" leads the last definition. */
  static Stream<Arguments> languages() {
    return Stream.of(
        Arguments.of(
            "A.java",
            "  f();",
            "A A.A A.run",
            "class A {\n int x;\n A() {\n§}\n // note é🙂\n @Override\n void run() {\n§}\n}"),
        Arguments.of(
            "a.kt",
            "  f()",
            "A A.make A.run",
            "class A {\n companion object {\n fun make() {\n§}\n }\n // note é🙂\n fun run() {\n§}\n}"),
        Arguments.of(
            "a.kt",
            "  f()",
            "run",
            "package a\nimport b.c\n\n/** note é🙂 */\nfun String.run() {\n§}"),
        Arguments.of(
            "a.py",
            "    f()",
            "top A A.run",
            "import os\ndef top():\n§class A:\n  # note é🙂\n  @cached\n  def run(self):\n§  x = 1"),
        Arguments.of(
            "a.js",
            "  f();",
            "top A A.run arrow",
            "function top() {\n§}\nclass A {\n run() {\n§}\n}\n// note é🙂\nexport const arrow = () => {\n§};"),
        Arguments.of(
            "a.ts",
            "  f();",
            "Shape A A.run",
            "interface Shape { x: number }\n@Component()\nexport class A {\n // note é🙂\n @Input()\n run(): void {\n§}\n}"),
        Arguments.of(
            "a.tsx", "  f(<b/>);", "View", "// note é🙂\nexport default function View() {\n§}"),
        Arguments.of(
            "a.go",
            "  f()",
            "A top A.Run",
            "package a\ntype A[T any] struct {\n x T\n}\nfunc top() {\n§}\n// note é🙂\nfunc (a *A[T]) Run() {\n§}"),
        Arguments.of(
            "a.rs",
            "  f();",
            "A A A.run",
            "struct A<T>(T);\nimpl<T> Job for A<T> {\n /// note é🙂\n #[inline]\n fn run(&self) {\n§}\n}"),
        Arguments.of(
            "a.c",
            "  f();",
            "point run",
            "#include <a.h>\nstruct point {\n int x;\n};\n#ifdef X\n/* note é🙂 */\nstatic char *run(void) {\n§}\n#endif"),
        Arguments.of(
            "a.cpp",
            "  f();",
            "A A.get A.run",
            "namespace n {\nclass A {\n int &get() {\n§}\n};\n// note é🙂\ntemplate <class T>\nvoid A<T>::run() {\n§}\n}"),
        Arguments.of(
            "A.cs",
            "  F();",
            "A A.Run",
            "namespace N {\nclass A {\n int X { get; }\n /// note é🙂\n [Fact]\n void Run() {\n§}\n}\n}"),
        Arguments.of(
            "a.rb",
            "  f(1)",
            "M M.A M.A.run",
            "module M\n class A\n  # note é🙂\n  def self.run\n§  end\n end\nend"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("languages")
  void splitsAtDefinitions(String path, String statement, String symbols, String template) {
    String text = template.replace("§", (statement + "\n").repeat(16)) + "\n";
    List<Span> spans = CHUNKER.split(path, text);

    assertCovers(text, spans);
    Span noted =
        spans.stream().filter(span -> span.text().contains("note é🙂")).findFirst().orElseThrow();
    List<Span> upToNoted = spans.subList(0, spans.indexOf(noted) + 1);
    assertThat(upToNoted.stream().map(Span::symbol).filter(Objects::nonNull))
        .containsExactly(symbols.split(" "));
    assertThat(noted.text().lines().findFirst().orElseThrow()).contains("note");
    assertThat(noted.defines()).containsExactly(symbols.replaceFirst(".*[ .]", ""));
    assertThat(CHUNKER.split(path, text.replace("\n", "\r\n"))).isEqualTo(spans);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("languages")
  void losesNoLineOfBrokenCode(String path, String statement, String symbols, String template) {
    Random random = new Random(symbols.hashCode());
    for (int round = 0; round < 30; round++) {
      List<String> lines =
          new ArrayList<>(
              template.replace("§", (statement + "\n").repeat(16)).repeat(2).lines().toList());
      for (int swap = 0; swap < 4; swap++) {
        Collections.swap(lines, random.nextInt(lines.size()), random.nextInt(lines.size()));
      }
      String text = String.join("\n", lines);
      assertCovers(text, CHUNKER.split(path, text));
    }
  }

  @Test
  void keepsASmallClassWholeAndJoinsTinyMembers() {
    assertThat(
            CHUNKER.split("A.java", "class A {\n int x;\n int x() { return x; }\n void y() {}\n}"))
        .singleElement()
        .satisfies(span -> assertThat(span.defines()).containsExactly("A", "x", "y"));
    String getters =
        IntStream.range(0, 8)
            .mapToObj(i -> " int g" + i + "() {\n return 1;\n }\n")
            .collect(Collectors.joining());
    assertThat(CHUNKER.split("A.java", "class A {\n" + getters + "}"))
        .singleElement()
        .satisfies(span -> assertThat(span.defines()).hasSize(9));
  }

  @Test
  void splitsALongFunctionIntoWindowsUnderItsName() {
    String text = "def long():\n" + "    f('é')\n".repeat(9000);
    List<Span> spans = CHUNKER.split("a.py", text);
    assertCovers(text, spans);
    assertThat(spans).hasSize(151).extracting(Span::symbol).containsOnly("long");
  }

  @Test
  void cutsAMinifiedLine() {
    String text = "var a='🙂';".repeat(3000);
    List<Span> spans = CHUNKER.split("a.min.js", text);
    assertThat(spans).allMatch(span -> span.text().length() <= 3000 && span.endLine() == 1);
    assertThat(spans.stream().map(Span::text).collect(Collectors.joining())).isEqualTo(text);
  }

  @Test
  void splitsMarkdownAtHeadingsOutsideFences() {
    String text =
        "---\ntitle: x\n---\n# Set up C# #\n```sh\n# comment\n```\n\nUsage\n-----\ntext\n";
    List<Span> spans = CHUNKER.split("README.MD", text);
    assertCovers(text, spans);
    assertThat(spans).extracting(Span::symbol).containsExactly(null, "Set up C#", "Usage");
    assertThat(CHUNKER.split("empty.md", "")).isEmpty();
  }

  @Test
  void fallsBackToWindowsWhenParsingTakesTooLong() {
    String text = "def f():\n  pass\n".repeat(2000);
    List<Span> spans = new Chunker(NATIVE, Duration.ZERO).split("a.py", text);
    assertCovers(text, spans);
    assertThat(spans).extracting(Span::symbol).containsOnlyNulls();
  }

  @Test
  void namesAGrammarThatCannotBeUnpacked(@TempDir Path folder) throws IOException {
    Chunker chunker = new Chunker(Files.createFile(folder.resolve("file")));
    assertThat(chunker.split("a.go", "func f() {}"))
        .containsExactly(new Span(1, 1, null, List.of(), "func f() {}"));
    assertThat(chunker.unavailable()).containsExactly("go");
  }

  private static void assertCovers(String text, List<Span> spans) {
    List<String> lines = text.lines().toList();
    for (Span span : spans) {
      assertThat(span.text())
          .isEqualTo(String.join("\n", lines.subList(span.startLine() - 1, span.endLine())));
    }
    assertThat(
            spans.stream()
                .flatMap(span -> span.text().lines())
                .filter(line -> !line.isBlank())
                .toList())
        .isEqualTo(lines.stream().filter(line -> !line.isBlank()).toList());
  }
}
