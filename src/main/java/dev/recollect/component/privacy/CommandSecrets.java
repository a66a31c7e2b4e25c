package dev.recollect.component.privacy;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Secrets that a program takes as a short option or by position. A long option such as {@code
 * --password} names its value, and is left to {@link AssignedSecrets}.
 */
final class CommandSecrets {
  /** Finds the secret that a word of a command is or announces. */
  @FunctionalInterface
  private interface Argument {
    @Nullable Secret at(CommandWords line, int index);
  }

  /** Several of curl's switches in one word, as in {@code -sSu}. */
  private static final Pattern CLUSTER = Pattern.compile("-[sSfkLviI]+u");

  /** What {@code docker run --name mysql} publishes with the same option. */
  private static final Pattern PORTS = Pattern.compile("[\"']?[\\d.:]+:\\d+(?:/tcp)?[\"']?");

  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i)(?:token|password|secret|_auth|key)$");

  private CommandSecrets() {}

  static Stream<MaskRule> rules() {
    return Stream.of(
            programs("mysql, mariadb, 7z, rar, unrar", attached("-p")),
            programs("sshpass", CommandSecrets::beforeCommand),
            programs("login, mongo, cqlsh, cypher-shell, twine", option("-p")),
            programs(
                "useradd, usermod",
                (line, index) -> ValueShapes.ifPassword(line.text(), option("-p").at(line, index))),
            programs("rabbitmqadmin, rdesktop, unlock-keychain, create-keychain", option("-p")),
            programs(
                "zip, unzip, sqlcmd, bcp, isql, osql, tsql, mosquitto_, ipmitool", option("-P")),
            programs("redis-cli, valkey-cli, keydb-cli", option("-a"), next("AUTH"), next("auth")),
            programs("ldap, add-generic-password, add-internet-password", option("-w")),
            programs("slappasswd, ldappasswd", option("-s")),
            programs(
                "openssl", next("-k"), next("-K"), next("-hmac"), CommandSecrets::afterPassPrefix),
            programs("ssh-keygen", next("-N"), next("-P")),
            programs("snmp", next("-A"), next("-X"), next("-c")),
            programs("security import", next("-P")),
            programs("signtool", next("/p")),
            programs("create secret", CommandSecrets::literal),
            programs("enable secret", (line, index) -> line.secret(index, 0)),
            programs("plink, pscp, putty", next("-pw")),
            programs("nuget push", next("-k")),
            programs("gh secret set", next("-b"), next("--body"), attached("--body=")),
            programs("config set, configure set", CommandSecrets::afterSecretKey),
            programs(
                "login is, credentials are, creds are, login:, credentials:, creds:",
                CommandSecrets::afterSlash),
            programs("xfreerdp, wfreerdp", attached("/p:")),
            programs("cmdkey", attached("/pass:")),
            programs(
                "curl",
                user("-u", ":"),
                user("--user", ":"),
                user("-U", ":"),
                user("--proxy-user", ":")),
            programs("http, xh", user("-a", ":"), user("--auth", ":")),
            programs("etcdctl", user("--user", ":")),
            programs("smbclient, rpcclient", user("-U", "%"), user("--user", "%")),
            programs("lftp", user("-u", ",")),
            programs("sqlplus, expdp, impdp, rman", CommandSecrets::oracleUser),
            programs(
                "vault login, operator unseal, cargo login, convertto-securestring", likely(0)),
            programs("openssl passwd, mkpasswd", likely(0)),
            programs("add_user, change_password, wpa_passphrase, cf auth, net user", likely(1)),
            programs(
                "htpasswd, mosquitto_passwd, net use, alias set", CommandSecrets::lastIfLikely),
            Stream.of(MaskRule.of(" -u ", (text, _, end) -> afterUser(text, end))))
        .flatMap(Function.identity());
  }

  /** A name stands for its family too: {@code mysql} for {@code mysqldump}. */
  private static Stream<MaskRule> programs(String names, Argument... arguments) {
    return Stream.of(names.split(", "))
        .map(
            name ->
                new MaskRule(
                    name, (text, start, end, found) -> find(text, start, end, arguments, found)));
  }

  private static void find(
      String text, int start, int end, Argument[] arguments, List<Secret> found) {
    int nameEnd = Chars.skip(text, end, end - start > 3 ? 10 : 1, Chars::isUrlSafe);
    nameEnd += text.startsWith(".exe", nameEnd) ? ".exe".length() : 0;
    if (Chars.at(text, nameEnd) != ' ' || !Chars.startsWord(text, start)) {
      return;
    }
    CommandWords line = CommandWords.from(text, nameEnd);
    for (int index = 0; index < line.words().size(); index++) {
      for (Argument argument : arguments) {
        Secret secret = argument.at(line, index);
        if (secret != null) {
          found.add(secret);
        }
      }
    }
  }

  /** {@code -p VALUE}. */
  private static Argument next(String flag) {
    return (line, index) -> line.word(index).equals(flag) ? line.secret(index + 1, 0) : null;
  }

  /** {@code -pVALUE}. */
  private static Argument attached(String flag) {
    return (line, index) -> {
      String word = line.word(index);
      return word.startsWith(flag) && !PORTS.matcher(word.substring(flag.length())).matches()
          ? line.secret(index, flag.length())
          : null;
    };
  }

  /** Either form. A longer option that starts alike is told apart by its plain looks. */
  private static Argument option(String flag) {
    return (line, index) -> {
      String word = line.word(index);
      if (word.equals(flag)) {
        return PORTS.matcher(line.word(index + 1)).matches() ? null : line.secret(index + 1, 0);
      }
      return word.startsWith(flag)
          ? ValueShapes.ifPassword(line.text(), line.secret(index, flag.length()))
          : null;
    };
  }

  /** {@code -u user:password}, also attached or after an equals sign. */
  private static Argument user(String flag, String separator) {
    return (line, index) -> {
      String word = line.word(index);
      if (word.equals(flag) || (flag.equals("-u") && CLUSTER.matcher(word).matches())) {
        Secret password = line.secretAfter(index + 1, 0, separator);
        return password != null ? password : keyAsUser(line, index + 1);
      }
      int skipped = flag.length() + (flag.startsWith("--") ? 1 : 0);
      return word.startsWith(flag.startsWith("--") ? flag + "=" : flag)
          ? line.secretAfter(index, skipped, separator)
          : null;
    };
  }

  /** Some services take a key as the user, and no password. */
  private static @Nullable Secret keyAsUser(CommandWords line, int index) {
    return line.word(index).endsWith(":")
        ? ValueShapes.ifRandom(line.text(), line.secret(index, 0))
        : null;
  }

  /** The argument at this place among those that are no options, if it looks like a password. */
  private static Argument likely(int place) {
    return (line, index) ->
        index <= place + 2
                && IntStream.range(0, index).filter(i -> !line.word(i).startsWith("-")).count()
                    == place
            ? ValueShapes.ifPassword(line.text(), line.secret(index, 0))
            : null;
  }

  /** The command that {@code sshpass} runs may have a {@code -p} of its own. */
  private static @Nullable Secret beforeCommand(CommandWords line, int index) {
    boolean own = index == 0 || (index == 1 && line.word(0).equals("-v"));
    return !own
        ? null
        : (line.word(index).equals("-p") ? next("-p") : attached("-p")).at(line, index);
  }

  private static @Nullable Secret lastIfLikely(CommandWords line, int index) {
    return index >= 2 && index == line.words().size() - 1
        ? ValueShapes.ifPassword(line.text(), line.secret(index, 0))
        : null;
  }

  private static @Nullable Secret afterPassPrefix(CommandWords line, int index) {
    String word = line.word(index);
    return word.startsWith("pass:", Chars.skip(word, 0, 1, Chars::isQuote))
        ? line.secretAfter(index, 0, "pass:")
        : null;
  }

  /** Whatever its name, the value of {@code --from-literal=name=value} is a Secret's. */
  private static @Nullable Secret literal(CommandWords line, int index) {
    String flag = "--from-literal";
    if (line.word(index).equals(flag)) {
      return line.secretAfter(index + 1, 0, "=");
    }
    return line.word(index).startsWith(flag + "=")
        ? line.secretAfter(index, flag.length() + 1, "=")
        : null;
  }

  /** A setting's name and then its value, as in {@code npm config set //host/:_authToken VALUE}. */
  private static @Nullable Secret afterSecretKey(CommandWords line, int index) {
    return SECRET_KEY.matcher(line.word(index)).find()
        ? ValueShapes.ifPassword(line.text(), line.secret(index + 1, 0))
        : null;
  }

  /** {@code user / password}, as people write a login. */
  private static @Nullable Secret afterSlash(CommandWords line, int index) {
    return index == 1 && line.word(1).equals("/")
        ? ValueShapes.ifPassword(line.text(), line.secret(2, 0))
        : null;
  }

  /** {@code user/password@database}. */
  private static @Nullable Secret oracleUser(CommandWords line, int index) {
    String word = line.word(index);
    int slash = Chars.skip(word, 0, Chars::isUrlSafe);
    int at = word.lastIndexOf('@');
    return index > 1 || slash == 0 || Chars.at(word, slash) != '/'
        ? null
        : SecretValues.between(
            line.text(),
            line.start(index) + slash + 1,
            line.start(index) + (at > slash ? at : word.length()));
  }

  /** Whatever the program, {@code -u NAME -p VALUE} is most often a login. */
  private static @Nullable Secret afterUser(String text, int from) {
    int userEnd = Chars.skip(text, from, SecretName.LONGEST, c -> c > ' ');
    return text.regionMatches(true, userEnd, " -p ", 0, 4)
        ? ValueShapes.ifPassword(text, SecretValues.at(text, userEnd + 4, SecretValues.Bare.SHELL))
        : null;
  }
}
