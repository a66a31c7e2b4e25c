package dev.recollect.frontend.web.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.error.UsageException;
import dev.recollect.testing.Seeds;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class PageFuzzTest {
  static Stream<byte[]> texts() {
    return Seeds.of(
        "q=a+b%26&page=2&x",
        "# A\n![b](http://c) [d](javascript:e) <script>f</script>\n\n| g |\n|---|\n| `h` |",
        "| a\\|b |\n|---|\n| c\\|d *e* C:\\.f |\n\n>\t- g\\_h\r\n```\"><i>\n```\nhttp://j\"k");
  }

  @MethodSource("texts")
  @FuzzTest
  void anyMarkdownStaysText(byte[] input) {
    String text = new String(input, UTF_8);
    assertThat(MarkdownRenderer.of(text).render() + VerbatimText.of(text).render())
        .doesNotContainPattern(
            "<(?i:script|img|iframe|style)|<a [^>]*href=\"(?!(?i)https?://|mailto:)");
  }

  @MethodSource("texts")
  @FuzzTest
  void anyQueryIsRefusedOrSurvivesALink(byte[] input) {
    FormFields fields;
    try {
      fields = FormFields.parse(new String(input, UTF_8));
    } catch (UsageException _) {
      return;
    }
    assertThat(fields.encoded()).matches("[\\w%+*.=&-]*");
    assertThat(FormFields.parse(fields.encoded()).all("q")).hasSameSizeAs(fields.all("q"));
  }
}
