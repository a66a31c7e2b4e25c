package dev.recollect.feature.knowledge.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.component.privacy.Masker;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class MaskedEditTest {
  private static final Masker MASKER = new Masker(false);
  private static final String ONE = "first: postgres://app:Zk83hQp2vw@localhost/app";
  private static final String TWO = "second: postgres://app:Yj71gPo9ux@localhost/app";
  private static final String KEY =
      "-----BEGIN RSA PRIVATE KEY-----\n"
          + "MIIEow1BAAKC9QEA".repeat(4)
          + "\n\n"
          + "b3Bl7nNzaC1r2XkA".repeat(4)
          + "\n-----END RSA PRIVATE KEY-----";
  private static final String STORED =
      String.join("\n", "Title", ONE, TWO, "A long tail that stays.", KEY, "End");

  static Stream<String> edits() {
    return Stream.of(
        STORED,
        STORED.replace("Title", "Another\ntitle"),
        STORED.replace("first:", "the very first:"),
        STORED.replace("/app\nsecond", "/shop\nsecond"),
        STORED.replace(ONE + "\n", ""),
        STORED.replace(TWO + "\n", ""),
        STORED.replace(ONE + "\n" + TWO, TWO + "\n" + ONE),
        STORED.replace(ONE + "\n" + TWO, TWO + " and " + ONE),
        STORED.replace(KEY + "\n", ""),
        KEY + "\n" + TWO);
  }

  @ParameterizedTest
  @MethodSource("edits")
  void anEditOfTheMaskedOrThePlainTextKeepsEachSecretInItsPlace(String wanted) {
    assertThat(MASKER.mask(STORED)).doesNotContain("Zk83", "Yj71", "MIIE");
    assertThat(MaskedEdit.of(STORED, MASKER.mask(wanted), MASKER))
        .isEqualTo(new MaskedEdit(wanted, false));
    assertThat(MaskedEdit.of(STORED, wanted, MASKER)).isEqualTo(new MaskedEdit(wanted, false));
  }

  @Test
  void aKeySurvivesTheLossOfTheBlankLinesThatItLeft() {
    assertThat(MaskedEdit.of(KEY + "\nEnd", MASKER.mask(KEY).strip() + "\nThe end", MASKER).text())
        .isEqualTo(KEY + "\nThe end");
  }

  @Test
  void aNewSecretIsMaskedBesideAnOldOne() {
    assertThat(MaskedEdit.of(ONE, ONE + "\n" + TWO, MASKER))
        .isEqualTo(new MaskedEdit(ONE + "\n" + MASKER.mask(TWO), true));
  }

  @Test
  void aMarkCannotBeMovedToWhereItsSecretWouldShow() {
    String mark = MASKER.mask(ONE).replaceFirst(".*(«.*»).*", "$1");
    assertThatThrownBy(() -> MaskedEdit.of(ONE, "Just " + mark, MASKER))
        .hasMessageContaining("would uncover");
  }

  @Test
  void aMarkThatCouldBeEitherSecretIsRefused() {
    String stored = "x\n" + ONE + "\ny\n" + ONE.replace("Zk83", "Qq11") + "\nz";
    assertThatThrownBy(() -> MaskedEdit.of(stored, MASKER.mask(ONE), MASKER))
        .hasMessageContaining("which secret");
  }

  @Test
  void anyTextComesBackWholeFromAnEditorThatChangedNothing() {
    List<String> pieces =
        List.of(
            ONE,
            TWO,
            KEY,
            "\n",
            "\n\n",
            " ",
            "word",
            "password=",
            "Xc93kLq7Zp",
            "\"",
            "@",
            "ghp_" + "k3Jx9QzT7mWb".repeat(3),
            "«REDACTED:SECRET»");
    Random random = new Random(1);
    for (int round = 0; round < 5_000; round++) {
      String text =
          random
              .ints(1 + random.nextInt(10), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      assertThat(MaskedEdit.of(text, MASKER.mask(text), MASKER).text()).isEqualTo(text);
      assertThat(MaskedEdit.of(text, text, MASKER).text()).isEqualTo(text);
    }
  }
}
