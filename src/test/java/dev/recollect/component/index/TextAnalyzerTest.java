package dev.recollect.component.index;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TextAnalyzerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      How did I fix the mounts?  | fix mount
      resolveBindMount           | resolvebindmount resolv bind mount
      resolve_bind_mount         | resolvebindmount resolv bind mount
      parseHTTPHeader            | parsehttphead pars http header
      URLs                       | url
      Zoë's CAFÉ Straße          | zoe cafe strass
      İSTANBUL ıspanak           | istanbul ispanak
      9fceb02d0ae5               | 9fceb02d0ae5 9fceb02
      run部署失败now              | run 部署 署失 失败 now
      猫                         | 猫
      ｻｰﾊﾞｰ                      | サー ーバ バー
      """)
  void queryBecomesTerms(String text, String terms) {
    assertThat(String.join(" ", TextAnalyzer.queryTerms(text))).isEqualTo(terms);
  }

  @Property(tries = 300)
  void everyQueryTermIsFoundInTheSameText(@ForAll String text) {
    assertThat(TextAnalyzer.terms(text)).containsAll(TextAnalyzer.queryTerms(text));
    TextAnalyzer.scan(
        text,
        (term, start, end) -> {
          assertThat(term).isNotEmpty();
          assertThat(text.substring(start, end)).isNotEmpty();
        });
  }
}
