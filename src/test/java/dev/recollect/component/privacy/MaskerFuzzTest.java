package dev.recollect.component.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.testing.Seeds;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class MaskerFuzzTest {
  private static final String KEY = "ghp_" + "a1B2c3D4e5F6".repeat(3);

  static Stream<byte[]> texts() {
    return Seeds.of(
        "password = \"hunter2hunter2\"",
        "{\"api_key\": \"a1B2c3D4e5F6g7\"}",
        "postgres://me:s3cr3tpw@db/x",
        "curl -u me:s3cr3tpw -H 'Authorization: Bearer abc123def456ghi789' --token=x9y8z7w6v5",
        "-----BEGIN RSA " + "PRIVATE KEY-----\nMIIEowIBAAKCAQEA\n-----END RSA PRIVATE KEY-----",
        "secret: |\n  a1B2c3D4e5\n<password>q1w2e3r4</password>");
  }

  @MethodSource("texts")
  @FuzzTest
  void maskingIsStableAndNoTextHidesAKey(byte[] input) {
    String text = new String(input, UTF_8);
    for (Masker masker : List.of(new Masker(false), new Masker(true))) {
      String masked = masker.mask(text);
      assertThat(masker.mask(masked)).isEqualTo(masked);
      assertThat(masker.mask(text + " " + KEY + " " + text)).doesNotContain(KEY);
    }
  }
}
