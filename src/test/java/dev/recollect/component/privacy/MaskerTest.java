package dev.recollect.component.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class MaskerTest {
  private static final String RANDOM = "q7Lm2Vx5Rt4Kp6WnZ8bC3dF9gH1jS0aY5uE2iO4w";
  private static final String KEY_LINE = "MIIE" + RANDOM + "+/" + RANDOM.substring(0, 18);
  private static final String BEGIN = "-----BEGIN RSA " + "PRIVATE KEY-----";
  private static final String END = "-----END RSA " + "PRIVATE KEY-----";

  private final Masker masker = new Masker(false);

  @ParameterizedTest
  @CsvSource({
    "ghp_,GITHUB_TOKEN",
    "github_pat_11A_,GITHUB_TOKEN",
    "sk-ant-api03-,API_KEY",
    "xoxb-12-34-,SLACK_TOKEN",
    "glpat-,GITLAB_TOKEN",
    "AIza,GOOGLE_API_KEY",
    "sk_live_,STRIPE_KEY",
    "hf_,HUGGING_FACE_TOKEN",
    "npm_,PACKAGE_TOKEN",
    "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.,JWT"
  })
  void knowsAKeyByItsPrefixWhereverItStands(String prefix, String label) {
    for (String frame : List.of("@", "use @.", "鍵は@です", "\"a\\n@\"", "TOKEN=@", "x%3D@&y")) {
      assertThat(masker.mask(frame.replace("@", prefix + RANDOM)))
          .isEqualTo(frame.replace("@", "«REDACTED:" + label + "»"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password=§",
        "password = §",
        "export DB_PASSWORD='§'",
        "DB_PASS=§ ./run",
        "{\"client_secret\": \"§\", \"id\": 1}",
        "{\\\"apiKey\\\":\\\"§\\\"}",
        "  password: §\r\n  user: app",
        "password: str = \"§\"",
        "token := \"§\"",
        "'password' => '§',",
        "os.environ[\"API_KEY\"] = \"§\"",
        "aws_secret_access_key = §",
        "SECRET_KEY_BASE=§",
        "<password>§</password>",
        "**Password:** §",
        "the password is §.",
        "postgres://app:§@db:5432/x",
        "redis://:§@cache",
        "https://x-access-token:§@example.com/a.git",
        "https://example.com/?access_token=§&page=2",
        "curl -H 'Authorization: Bearer §' localhost",
        "{\"Authorization\": \"Basic §\"}",
        "X-Api-Key: §",
        "deploy --password § --force",
        "deploy --token=§",
        "curl -s -u admin:§ localhost",
        "mysql -u root -p§ shop",
        "CREATE USER a IDENTIFIED BY '§';",
        "ALTER ROLE a PASSWORD '§';"
      })
  void knowsASecretByItsPlace(String frame) {
    for (String secret : List.of("Otter58Lamp", "s3cr3t-p4ss", RANDOM, "9fceb02d0ae598e9")) {
      assertThat(masker.mask(frame.replace("§", secret)))
          .isEqualTo(frame.replace("§", "«REDACTED:SECRET»"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '´',
      value = {
        "password=§swordfish§´´",
        "POSTGRES_PASSWORD: §postgres§´´",
        "password: \"§correct horse \\\" staple§\"",
        "PASSWORD=§p@ss&w0rd,more!§´´",
        "PASSWORD=§Xk(9!fjq2§´´",
        "DB_PASSWORD=§blue.horse.staple§´´",
        "PASSWORD=§pässwörd§´´",
        "amqp://app:§p@ss#1§@queue/",
        "-H 'Cookie: §sid=a81f3c; theme=dark§' x"
      })
  void masksAwkwardValuesWhole(String before, String secret, String after) {
    assertThat(masker.mask(before + secret + after))
        .isEqualTo(before + "«REDACTED:SECRET»" + after);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "id 123e4567-e89b-12d3-a456-426614174000",
        "token = tokenizer.next()",
        "password: String",
        "fun login(password: String, token: Token?)",
        "password=${VAR}",
        "PASSWORD=$DB_PASSWORD",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "max_tokens=100000",
        "connect(password=password, token=self.token)",
        "this.password = password;",
        "api_key = os.environ[\"KEY\"]",
        "const secret = await vault.read(name);",
        "if (token == \"identifier\") {",
        "input(\"Password: \") + other(\"x\")",
        "token_type: bearer",
        "password_file=/run/secrets/db",
        "PWD=/home/dev/app",
        "API_KEY=<your key>",
        "Authorization: Bearer $TOKEN",
        "Unexpected token: identifier",
        "a bearer token in the authorization header",
        "https://example.com:8080/a@b",
        "sk-learn-compatible-estimator-api",
        "task-0123456789abcdefghijklmn",
        "mysql -u root -p shop",
        "src/main/java/dev/Recollect2/AbstractSingletonProxyFactoryBean",
        "pem.replace(\"" + BEGIN + "\", \"\").replace(\"" + END + "\", \"\")"
      })
  void leavesOrdinaryTextAlone(String text) {
    assertThat(masker.mask(text)).isSameAs(text);
    assertThat(new Masker(true).mask(text)).isSameAs(text);
  }

  @Test
  void masksPrivateKeysAndKeepsTheirLines() {
    String mark = "«REDACTED:PRIVATE_KEY»";
    assertThat(masker.mask(String.join("\n", "a", BEGIN, KEY_LINE, "AB==", END, "b")))
        .isEqualTo("a\n" + mark + "\n\n\n\nb");
    assertThat(masker.mask(String.join("\\n", BEGIN, KEY_LINE, END, "b"))).isEqualTo(mark + "\\nb");
    assertThat(masker.mask(String.join("\r\n", BEGIN, KEY_LINE, "q7Lm2Vx5Rt", "It was cut.")))
        .isEqualTo(mark + "\r\n\r\n\r\nIt was cut.");
    assertThat(masker.mask(String.join("\" +\n  \"", BEGIN, KEY_LINE, END)))
        .isEqualTo(mark + "\n\n");
    assertThat(masker.mask("private_key: \"" + BEGIN + "\n" + KEY_LINE + "\n" + END + "\""))
        .doesNotContain(RANDOM, "BEGIN");
  }

  @Test
  void masksHighEntropyOnlyOnRequest() {
    assertThat(masker.mask("x " + RANDOM)).isEqualTo("x " + RANDOM);
    assertThat(new Masker(true).mask("x " + RANDOM)).isEqualTo("x «REDACTED:HIGH_ENTROPY»");
    assertThat(new Masker(true).version()).isNotEqualTo(masker.version());
  }

  @Test
  void aReplyInJsonStaysValidAndKeepsItsLayout() {
    String reply = "{\n  \"é\": [\"a\\nPASSWORD=%s\", 1.50],\n  \"token\": \"ids stay\"\n}";
    assertThat(masker.maskReply(reply.formatted("\\\"x y z\\\"")))
        .isEqualTo(reply.formatted("\\\"«REDACTED:SECRET»\\\""));
    assertThat(masker.maskReply("[x] PASSWORD=abcd")).isEqualTo("[x] PASSWORD=«REDACTED:SECRET»");
  }

  @Property(tries = 3000)
  void isIdempotentAndKeepsLineBreaks(@ForAll("fragments") String text, @ForAll boolean entropy) {
    String masked = new Masker(entropy).mask(text);
    assertThat(new Masker(entropy).mask(masked)).isSameAs(masked);
    assertThat(masked.replaceAll("[^\r\n]", "")).isEqualTo(text.replaceAll("[^\r\n]", ""));
  }

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.of(
            "password",
            "TOKEN",
            "=",
            ":",
            " ",
            "\"",
            "'",
            "\\",
            "\n",
            "\r\n",
            "://",
            "@",
            "<",
            ">",
            "</",
            "ghp_",
            "eyJ",
            ".",
            "--",
            "Cookie: ",
            "Authorization: ",
            "Bearer ",
            "curl -u ",
            "mysql -p",
            "密码",
            "：",
            "key",
            " is ",
            "echo ",
            " | sudo -S ",
            "<<",
            "openssl -k ",
            "“",
            "”",
            "value: ",
            "kind: Secret\ndata:\n  a: ",
            "@tcp(",
            ":5432:",
            "LS0tLS1CRUdJTi",
            "abc123",
            "«",
            "🙂",
            RANDOM,
            BEGIN,
            END)
        .list()
        .ofMaxSize(25)
        .map(parts -> String.join("", parts));
  }
}
