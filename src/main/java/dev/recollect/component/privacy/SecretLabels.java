package dev.recollect.component.privacy;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** The words by which people name a secret. */
final class SecretLabels {
  enum Kind {
    /** Even a plain word after it may be the secret. */
    PASSWORD,
    /** The same in another language, where the word may be inflected. */
    TRANSLATED,
    /** Of what a machine made, so a word after it is a variable or prose. */
    TOKEN,
    /** It has other meanings, so the value must look like a password. */
    MAYBE_PASSWORD,
    /** It has many other meanings, so the value must look random. */
    MAYBE_TOKEN;

    boolean isDoubtful() {
      return this == MAYBE_PASSWORD || this == MAYBE_TOKEN;
    }

    boolean isSurePassword() {
      return this == PASSWORD || this == TRANSLATED;
    }
  }

  record Label(String word, Kind kind) {}

  private static final List<String> PASSWORDS =
      words("password, passwd, passphrase, pass phrase, passcode, pwd, pswd, _pass, requirepass");

  private static final List<String> TRANSLATIONS =
      words(
          """
          passwort, kennwort, wachtwoord, lösenord, passord, adgangskode, kodeord, salasana,
          mot de passe, motdepasse, mot_de_passe, contraseña, contrasenya, senha, palavra-passe,
          hasło, haslo, heslo, geslo, lozinka, jelszó, parool, slaptažodis, şifre, kata sandi,
          kata laluan, mật khẩu, парол, лозинка, κωδικός, סיסמ, كلمة المرور, كلمة السر, رمز عبور,
          گذرواژه, पासवर्ड, পাসওয়ার্ড, รหัสผ่าน, 密码, 密碼, 口令, パスワード, 暗証番号, 合言葉,
          비밀번호, 비번, 패스워드""");

  private static final List<String> TOKENS =
      words("secret, token, credential, credentials, _auth, _pat, masterauth");

  private static final List<String> KINDS_OF_KEY =
      words(
          """
          api, access, secret, private, account, auth, app, client, master, signing, encryption,
          license, subscription, service, shared""");

  private static final List<String> MAYBE_PASSWORDS =
      words(
          """
          pass, pw, psk, creds, mdp, clave, parola, sandi, 암호, 密钥, 秘钥, 密鑰, 金鑰, 令牌, トークン,
          シークレット, 토큰, токен, секрет, secreto, segredo, geheimnis, jeton,
          zugangsdaten, identifiants, credenciales, credenciais, credenziali""");

  private static final List<String> MAYBE_TOKENS =
      words("key, auth, salt, sonar.login, schlüssel, clé, chave, chiave, klucz, ключ, キー, 키");

  private SecretLabels() {}

  static Stream<Label> all() {
    Stream<String> keys =
        KINDS_OF_KEY.stream()
            .flatMap(kind -> Stream.of(kind + "key", kind + "_key", kind + "-key"));
    return Stream.of(
            labels(PASSWORDS.stream(), Kind.PASSWORD),
            labels(TRANSLATIONS.stream(), Kind.TRANSLATED),
            labels(Stream.concat(TOKENS.stream(), keys), Kind.TOKEN),
            labels(MAYBE_PASSWORDS.stream(), Kind.MAYBE_PASSWORD),
            labels(MAYBE_TOKENS.stream(), Kind.MAYBE_TOKEN))
        .flatMap(Function.identity());
  }

  /** Whether a value only speaks of a password, as a translation or a comment does. */
  static boolean speaksOfPassword(String value) {
    String lower = value.toLowerCase(Locale.ROOT);
    return !ValueShapes.hasDigit(value, 0, value.length())
        && TRANSLATIONS.stream()
            .filter(word -> word.charAt(0) > '~')
            .anyMatch(
                word ->
                    Chars.isWide(word.charAt(0)) ? lower.contains(word) : lower.startsWith(word));
  }

  /** Each as it is spelt, with its accents as separate characters, and without them. */
  private static Stream<Label> labels(Stream<String> words, Kind kind) {
    return words
        .flatMap(
            word -> {
              String apart = Normalizer.normalize(word, Normalizer.Form.NFD);
              StringBuilder plain = new StringBuilder();
              apart.chars().filter(c -> c < 0x300 || c > 0x36f).forEach(plain::appendCodePoint);
              // Without its accent, a short word is a part of too many others.
              return Stream.of(word, apart, word.length() > 4 ? plain.toString() : word).distinct();
            })
        .map(word -> new Label(word, kind));
  }

  private static List<String> words(String list) {
    return Stream.of(list.split(",")).map(String::strip).toList();
  }
}
