package dev.recollect.component.privacy;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keys and tokens that their issuers mark with a prefix. */
final class ServiceKeys {
  private static final IntPredicate PLAIN = Chars::isAlphanumeric;
  private static final IntPredicate CAPITALS = Chars::isUpperOrDigit;
  private static final IntPredicate HEX = HexFormat::isHexDigit;
  private static final IntPredicate URL_SAFE = Chars::isUrlSafe;
  private static final IntPredicate DOTTED = Chars::isDotted;
  private static final IntPredicate BASE64 = Chars::isAnyBase64;
  private static final IntPredicate CRYPT = Chars::isCrypt;
  private static final int LONGER_THAN_A_WORD = 16;

  private static final List<Shape> SHAPES =
      Stream.of(
              shapes("AWS_ACCESS_KEY", CAPITALS, 16, "AKIA ASIA ABIA ACCA A3T"),
              shapes("AWS_SESSION_TOKEN", BASE64, 60, "IQoJb3JpZ2lu FwoGZXIvYXdz"),
              shapes("GITHUB_TOKEN", PLAIN, 20, "ghp_ gho_ ghu_ ghs_ ghr_"),
              shapes("GITHUB_TOKEN", URL_SAFE, 22, "github_pat_"),
              shapes("GITLAB_TOKEN", DOTTED, 20, "glpat- gldt- glrt- glptt- glcbt- gloas-"),
              shapes(
                  "GITLAB_TOKEN",
                  URL_SAFE,
                  20,
                  "glffct- glft- glimt- glagent- glsoat- GR1348941 _gitlab_session="),
              shapes(
                  "SLACK_TOKEN",
                  DOTTED,
                  10,
                  "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xoxc- xoxd- xoxo- xapp-"),
              shapes("API_KEY", URL_SAFE, 20, "sk-"),
              shapes("API_KEY", PLAIN, 32, "gsk_ xai- pplx- r8_ csk- lin_api_ ntn_ sbp_"),
              shapes("API_KEY", URL_SAFE, 30, "nvapi- tvly- lsv2_ pcsk_ figd_ sb_secret_ PMAK-"),
              shapes("API_KEY", URL_SAFE, 27, "NRAK- xkeysib- pscale_tkn_ pscale_pw_ tskey-"),
              shapes("API_KEY", DOTTED, 40, "dp.pt. dp.st. dp.sa. sk.eyJ"),
              shapes("API_KEY", PLAIN, 16, "LTAI sm_aat_ sm_pat_ sm_sat_"),
              shapes(
                  "API_KEY",
                  PLAIN,
                  32,
                  "p8e- ico- pnu_ pul- rdme_ EZAK EZTK squ_ sqp_ sqa_ rnd_ nfp_"),
              shapes("API_KEY", HEX, 32, "shippo_live_ shippo_test_ s-s4t2ud- s-s4t2af- bkua_"),
              shapes(
                  "API_KEY",
                  URL_SAFE,
                  40,
                  "duffel_live_ duffel_test_ fio-u- tk-us- sgp_ tfp_ dnkey- HRKU- sha256~ fo1_"),
              shapes("API_KEY", URL_SAFE, 12, "FLWSECK- FLWSECK_TEST- NRII- NRJS-"),
              shapes("API_KEY", DOTTED, 32, "pscale_oauth_ dt0c01. dp.ct."),
              shapes("API_KEY", BASE64, 60, "fm1a_ fm1r_ fm2_ eyJrIjoi"),
              shapes("AWS_BEDROCK_KEY", BASE64, 28, "ABSK bedrock-api-key-"),
              shapes("JWT", BASE64, 40, "ZXlKaGJHY2lPaU ZXlKMGVYQWlPaU ZXlKcmFXUWlP"),
              shapes("PASSWORD_HASH", CRYPT, 28, "$2a$ $2b$ $2y$ $5$ $6$ $y$ $apr1$ $argon2"),
              shapes("GOOGLE_API_KEY", URL_SAFE, 35, "AIza"),
              shapes("GOOGLE_TOKEN", DOTTED, 24, "ya29. GOCSPX- 1//0"),
              shapes(
                  "STRIPE_KEY",
                  PLAIN,
                  16,
                  "sk_live_ sk_test_ rk_live_ rk_test_ sk_prod_ rk_prod_ whsec_"),
              shapes("SQUARE_TOKEN", URL_SAFE, 22, "sq0atp- sq0csp-"),
              shapes(
                  "FACEBOOK_TOKEN",
                  PLAIN,
                  90,
                  "EAAB EAAC EAAD EAAE EAAF EAAG EAAH EAAI EAAJ EAAK EAAL EAAM"),
              shapes("SHOPIFY_TOKEN", HEX, 32, "shpat_ shpca_ shppa_ shpss_"),
              shapes("HUGGING_FACE_TOKEN", PLAIN, 30, "hf_ api_org_"),
              shapes("PACKAGE_TOKEN", PLAIN, 36, "npm_ rubygems_ AKCp cmVmd CLOJARS_"),
              shapes("PACKAGE_TOKEN", URL_SAFE, 24, "pypi-AgE dckr_pat_ dckr_oat_"),
              shapes("SENDGRID_KEY", DOTTED, 60, "SG."),
              shapes("DIGITALOCEAN_TOKEN", HEX, 64, "dop_v1_ doo_v1_ dor_v1_"),
              shapes("RECOLLECT_TOKEN", HEX, 64, "rcl_"),
              shapes("DATABRICKS_TOKEN", HEX, 32, "dapi"),
              shapes("VAULT_TOKEN", URL_SAFE, 24, "hvs. hvb. hvr."),
              shapes("GRAFANA_TOKEN", BASE64, 32, "glsa_ glc_"),
              shapes("SENTRY_TOKEN", BASE64, 40, "sntrys_ sntryu_"),
              shapes("ATLASSIAN_TOKEN", BASE64, 40, "ATATT3 ATCTT3"),
              shapes("PRIVATE_KEY", BASE64, 40, "AGE-SECRET-KEY-1 ops_eyJ"))
          .flatMap(Function.identity())
          .toList();

  /** Keys whose mark is too short to go by, or stands inside them, and so their whole form. */
  private static final List<Form> FORMS =
      List.of(
          new Form("AZURE_SECRET", "q~", "[\\w.~-]{3}\\dQ~[\\w.~-]{30,36}"),
          new Form("TERRAFORM_TOKEN", ".atlasv1.", "\\w{14}\\.atlasv1\\.[\\w=-]{60,}"),
          new Form("TELEGRAM_TOKEN", ":aa", "\\d{6,16}:AA[\\w-]{32,34}"),
          new Form("TWILIO_KEY", "sk", "SK\\p{XDigit}{32}"),
          new Form("ONEPASSWORD_KEY", "a3-", "A3(?:-[A-Z\\d]{5,11}){5,6}"),
          new Form("SQUARE_TOKEN", "eaaa", "EAAA[\\w-]{60}"),
          new Form("API_KEY", "-us", "[a-f\\d]{32}-us\\d\\d?"),
          new Form("API_KEY", "key-", "key-[a-f\\d]{32}"),
          new Form("API_KEY", "4b1d", "4b1d[A-Za-z\\d]{38}"),
          new Form("API_KEY", "_mmk", "\\w{6}_\\w{29}_mmk"),
          new Form("API_KEY", "api-", "API-[A-Z\\d]{26,32}"),
          new Form("API_KEY", "aqvn", "AQVN[\\w-]{35,38}"),
          new Form("API_KEY", "v1.0-", "v1\\.0-[a-f\\d]{24}-[a-f\\d]{100,}"),
          new Form("API_KEY", "pat", "pat[A-Za-z\\d]{14}\\.[a-f\\d]{64}"),
          new Form("API_KEY", "at.", "[ps]at\\.[\\w-]{22}\\.\\w{24}\\.\\w{20}"));

  private ServiceKeys() {}

  static Stream<MaskRule> rules() {
    return Stream.concat(
        SHAPES.stream()
            .map(
                shape ->
                    MaskRule.of(
                        shape.prefix().toLowerCase(Locale.ROOT),
                        (text, start, _) -> shape.find(text, start))),
        Stream.concat(
            FORMS.stream()
                .map(form -> MaskRule.of(form.mark(), (text, start, _) -> form.find(text, start))),
            Stream.of(MaskRule.of("eyj", (text, start, _) -> webToken(text, start)))));
  }

  static Optional<String> labelAt(String text, int start) {
    for (Shape shape : SHAPES) {
      if (shape.find(text, start) != null) {
        return Optional.of(shape.label());
      }
    }
    return Optional.ofNullable(webToken(text, start)).map(Secret::label);
  }

  private static @Nullable Secret webToken(String text, int start) {
    if (!text.startsWith("eyJ", start) || !Chars.startsWord(text, start)) {
      return null;
    }
    int header = Chars.skip(text, start, Chars.REACH, URL_SAFE);
    if (header - start == Chars.REACH) {
      // Either a header that carries a certificate, or encoded JSON that nobody searches for.
      return new Secret(start, Chars.skip(text, header, DOTTED), "JWT");
    }
    if (header - start < 10 || Chars.at(text, header) != '.') {
      return null;
    }
    int end = withoutFullStop(text, Chars.skip(text, header, DOTTED));
    return end - header > 8 ? new Secret(start, end, "JWT") : null;
  }

  private static int withoutFullStop(String text, int end) {
    return text.charAt(end - 1) == '.' ? end - 1 : end;
  }

  private static Stream<Shape> shapes(String label, IntPredicate body, int least, String prefixes) {
    return Arrays.stream(prefixes.split(" ")).map(prefix -> new Shape(label, prefix, body, least));
  }

  private record Form(String label, String mark, Pattern whole) {
    private static final int SHORTEST = 26;

    Form(String label, String mark, String whole) {
      this(label, mark, Pattern.compile(whole));
    }

    @Nullable Secret find(String text, int at) {
      IntPredicate part = c -> Chars.isDotted(c) || c == '~';
      int start = Chars.skipBack(text, at, SecretName.LONGEST, part);
      int end = withoutFullStop(text, Chars.skip(text, at + mark.length(), Chars.REACH, part));
      return end - start >= SHORTEST && whole.matcher(text).region(start, end).matches()
          ? new Secret(start, end, label)
          : null;
    }
  }

  private record Shape(String label, String prefix, IntPredicate body, int least) {
    @Nullable Secret find(String text, int start) {
      if (!text.startsWith(prefix, start) || !Chars.startsWord(text, start)) {
        return null;
      }
      int from = start + prefix.length();
      int end = withoutFullStop(text, Chars.skip(text, from, body));
      return end - from >= least && (end - from > Chars.REACH || !isWords(text, from, end))
          ? new Secret(start, end, label)
          : null;
    }

    /** Tells {@code sk-learn-compatible-estimators} from a key. */
    private static boolean isWords(String text, int from, int end) {
      int letters = 0;
      for (int i = from; i < end; i++) {
        letters = Chars.isLetter(text.charAt(i)) ? letters + 1 : 0;
        if (Chars.isDigit(text.charAt(i)) || letters >= LONGER_THAN_A_WORD) {
          return false;
        }
      }
      return true;
    }
  }
}
