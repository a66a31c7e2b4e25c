package dev.recollect.component.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which people paste a secret. Each {@code §} is one, and all are made up. */
final class PastedSecretsTest {
  private static final List<String> PASSWORDS = List.of("Otter58Lamp", "s3cr3t-p4ss", "Xk9!fjq2w");

  private final Masker masker = new Masker(false);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Passwort: §",
        "Datenbankpasswort = §",
        "Das Kennwort für die Datenbank lautet §.",
        "contraseña: §",
        "CONTRASENA=§",
        "la contraseña de la base es §, gracias",
        "clave: §",
        "Mot de passe : §",
        "le mot de passe est §",
        "senha do banco: §",
        "wachtwoord: §",
        "Hasło: §",
        "şifresi: §",
        "mật khẩu là §",
        "ПАРОЛЬ: §",
        "пароль от базы — §",
        "κωδικός πρόσβασης: §",
        "סיסמה: §",
        "كلمة المرور: §",
        "पासवर्ड: §",
        "รหัสผ่าน: §",
        "数据库密码：§",
        "密码是§请登录",
        "密码§，用户root",
        "把密码改成§。",
        "パスワードは§です",
        "パスワードは「§」です",
        "비밀번호는 §입니다",
        "{\"密码\": \"§\"}"
      })
  void inOtherLanguages(String frame) {
    assertMasked(frame, PASSWORDS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password: §",
        "DB_PASSWORD=§ ./run",
        "Passwort: §",
        "密码：§",
        "{\"password\": \"§\"}",
        "postgres://app:§@db/x",
        "mysql -u root -p§ shop"
      })
  void inOtherScripts(String frame) {
    assertMasked(
        frame, List.of("長い合言葉です2026", "ひみつのことば", "солнышко77", "κλειδάκι", "ab长城万里9", "🔑🐙🔑7"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo '§' | docker login -u dev --password-stdin",
        "echo -n § | sudo -S apt update",
        "printf '%s\\n' \"§\" | helm registry login host -u a --password-stdin",
        "echo § | \\\n  gh auth login --with-token",
        "echo \"§\" | kinit ann",
        "echo § | passwd --stdin ann",
        "echo § | gpg --batch --passphrase-fd 0 -d a.gpg",
        "printf § | docker secret create db -",
        "echo -n '§' | base64",
        "echo § > ~/.vault_pass",
        "sudo -S ls <<< '§'",
        "docker login -u dev --password-stdin <<EOF\n§\nEOF",
        "openssl enc -aes-256-cbc -k §",
        "openssl pkcs12 -export -passout pass:§ -in a.pem",
        "openssl rsa -passin 'pass:§'",
        "openssl passwd -6 §",
        "keytool -list -storepass § -keystore a.jks",
        "mysqldump -h db \\\n  -p'§' shop",
        "sshpass -p§ ssh -p 2222 host",
        "sshpass -p '§' scp a host:",
        "podman login -u dev -p § quay.io",
        "az login --service-principal -p § --tenant t",
        "mongosh -u root -p §",
        "sqlcmd -S db -U sa -P §",
        "ldapsearch -x -D cn=admin -w § -b dc=a",
        "zip -r -P § a.zip src",
        "7z a -p§ a.7z src",
        "redis-cli -h cache AUTH §",
        "ssh-keygen -t ed25519 -N '§'",
        "curl --user=admin:§ localhost",
        "curl -u 'admin:§' localhost",
        "curl -uadmin:§ localhost",
        "http -a admin:§ localhost",
        "smbclient //nas/a -U ann%§",
        "sqlplus scott/§@orcl",
        "htpasswd -bc .htpasswd ann §",
        "rabbitmqctl add_user ann §",
        "ConvertTo-SecureString \"§\" -AsPlainText",
        "gh secret set DEPLOY -b §",
        "gh secret set DEPLOY --body §",
        "npm config set //registry.example.org/:_authToken §",
        "my login is admin / §",
        "| user | Password | role |\n|---|---|---|\n| ann | `§` | admin |",
        "aws ssm put-parameter --name /prod/db/password --value §",
        "yes § | passwd ann",
        "cat <<EOF | docker login -u a --password-stdin\n§\nEOF",
        "\"§\" | docker login -u a --password-stdin",
        "curl -su ann:§ localhost",
        "signtool sign /f a.pfx /p § a.exe",
        "kubectl create secret generic db --from-literal=dsn=§",
        "sshpass -v -p § ssh host",
        "mariadb-dump -p§ shop",
        "sometool -u admin -p § sync"
      })
  void inCommands(String frame) {
    assertMasked(frame, PASSWORDS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "- name: DB_PASSWORD\n  value: §",
        "- name: API_TOKEN\n  value: \"§\"",
        "{\"name\": \"DB_PASSWORD\", \"value\": \"§\"}",
        "ParameterKey=DBPassword,ParameterValue=§",
        "<add key=\"ClearTextPassword\" value=\"§\" />",
        "<property name=\"password\">§</property>",
        "<key>Password</key>\n<string>§</string>",
        "variable \"db_password\" {\n  type = string\n  default = \"§\"\n}",
        "password: >-\n  §\nuser: app",
        "kind: Secret\nmetadata:\n  name: db\nstringData:\n  first: §\n  second: \"§\"\n---\ndata:\n  mode: fast",
        "data:\n  url: §\nkind: Secret\ntype: Opaque",
        "{\n  \"data\": {\n    \"dsn\": \"§\"\n  },\n  \"kind\": \"Secret\",\n  \"type\": \"Opaque\"\n}",
        "define('DB_PASSWORD', '§');",
        "source.setPassword(\"§\");",
        "requests.get(url, auth=(\"ann\", \"§\"))",
        "auth: { user: 'ann', pass: '§' }",
        "dbPass = \"§\"",
        "DB_PW=§",
        "DB_PASSWORD_REPLICA=§",
        "PASSWORD ?= §",
        "ENV API_SECRET §",
        "password = \"\"\"§\"\"\"",
        "password: !!str §",
        "passwords:\n  - §",
        "<password><![CDATA[§]]></password>",
        "process.env.DB_PASSWORD || '§'",
        "char pass[] = \"§\";",
        "DriverManager.getConnection(url, \"sa\", \"§\")",
        "CREATE LOGIN a WITH PASSWORD = N'§';",
        "username admin password 0 §",
        "next=password%3D§%26user",
        "{&quot;password&quot;:&quot;§&quot;}",
        "requirepass §",
        "psk=\"§\"",
        "db.local:5432:shop:ann:§",
        "machine example.com login ann password §",
        "create role ann with password '§';",
        "ALTER USER a IDENTIFIED WITH mysql_native_password BY '§';",
        "ann:§@tcp(db:3306)/shop",
        "proxy ann:§@proxy.local:3128",
        "jdbc:oracle:thin:scott/§@db:1521/x"
      })
  void inConfigurationAndCode(String frame) {
    assertMasked(frame, PASSWORDS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[sudo] password for ann: §",
        "Password for 'https://ann@example.com': §",
        "A temporary password is generated for root@localhost: §",
        "Password:\n§\nWelcome",
        "$ echo $DB_PASSWORD\n§\n$ ls",
        "$ kubectl get secret db -o jsonpath='{.data.url}' | base64 -d\n§",
        "| password | § |",
        "the password for staging is `§`",
        "I changed the password to § yesterday",
        "password (prod): §",
        "password: “§”",
        "log in with § as the password",
        "\033[1mPassword:\033[0m §",
        "login: admin/§",
        "creds: admin / §"
      })
  void inProseAndTerminals(String frame) {
    assertMasked(frame, PASSWORDS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MAILER_KEY=§",
        "weatherKey: \"§\"",
        "API_KEY_STAGING_EU=§",
        "my API key is §",
        "AWS Secret Access Key [None]: §",
        "Unseal Key 1: §",
        "ngrok config add-authtoken §",
        "aws configure set aws_secret_access_key §",
        "https://example.com/v1?key=§&q=1",
        "https://§@example.com/a.git",
        "curl -u §: localhost",
        "API-Schlüssel: §",
        "密钥：§"
      })
  void randomAfterAVagueName(String frame) {
    assertMasked(frame, List.of("q7Lm2Vx5Rt4Kp6WnZ8bC3dF9", "9fceb02d0ae598e95dc970b74767f193"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--- PASS: TestLogin2Factor (0.00s)",
        "bypass = \"route66north\"",
        "first pass: v1.2.3-rc1",
        "cache_key: 9fceb02d0ae598e95dc970b74767f193",
        "key: 123e4567-e89b-12d3-a456-426614174000",
        "PUBLIC_KEY=q7Lm2Vx5Rt4Kp6Wn",
        "password_hash_algorithm = argon2id",
        "the password is hashed with pbkdf2_sha256",
        "the password check moved to auth/login2.py",
        "the password bug was fixed in commit: 9fceb02d",
        "password must be 12-characters long",
        "password: the password of the user",
        "password: パスワードを入力",
        "Passwort: mindestens zwölf Zeichen",
        "Пароль: должен быть длинным",
        "密码不能为空",
        "fields = [\"password\", \"username\"]",
        "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db",
        "kind: SecretStore\ndata:\n  mode: fast",
        "kind: Secret\ndata:\n  url: {{ .Values.url }}",
        "echo \"$TOKEN\" | docker login --password-stdin",
        "echo \"checking login\" | tee log.txt",
        "cat pw.txt | docker login --password-stdin",
        "docker run -u 1000 -p 8080:80 mongo",
        "mkdir -p build/login && zip -r a.zip build",
        "openssl rsa -passin env:KEY_PASS",
        "ssh-keygen -N '' -f id",
        "docker run --name mongo -p 127.0.0.1:27017:27017 mongo",
        "docker run --name mysql-db -p3306:3306 mysql",
        "Фраза-пароль должна быть длинной",
        "密码的长度是8到20个字符之间",
        "passwd: senha atualizada com sucesso",
        "sort -k 2,2nr",
        "image: app:build1234@sha256:12ab",
        "http://localhost:3000/users/@ann",
        "git@example.com:ann/shop.git"
      })
  void leavesOrdinaryTextAlone(String text) {
    assertThat(masker.mask(text)).isSameAs(text);
  }

  @Test
  void plainWordsWhereOnlyAPasswordCanStand() {
    assertMasked("Passwort: §", List.of("Sommerregen"));
    assertMasked("password: §", List.of("minhasenha", "мойпароль"));
    assertMasked("passphrase: §", List.of("correct horse battery staple"));
    assertMasked("the password is \"§\"", List.of("swordfish"));
    assertMasked("echo '§' | sudo -S ls", List.of("swordfish", "two words"));
    assertMasked("echo '§' | chpasswd", List.of("ann:swordfish"));
    assertMasked("machine a.example\n  login ann\n  password §", List.of("swordfish"));
    assertMasked("postgres://ann:§@db/shop", List.of("ab/cd+ef"));
    assertMasked("PIN: §", List.of("8024"));
    assertMasked("密码是§", List.of("802461"));
  }

  @Test
  void keysWithTheirMarkInside() {
    String letters = "q7Lm2Vx5Rt4Kp6WnZ8bC3dF9gH1jS0aY5u";
    String hex = "9fceb02d0ae598e95dc970b74767f193";
    assertThat(masker.mask("use abc8Q~" + letters + ".")).isEqualTo("use «REDACTED:AZURE_SECRET».");
    assertThat(masker.mask("123456789:AA" + letters.substring(1)))
        .isEqualTo("«REDACTED:TELEGRAM_TOKEN»");
    assertThat(masker.mask(hex + "-us12 SK" + hex))
        .isEqualTo("«REDACTED:API_KEY» «REDACTED:TWILIO_KEY»");
  }

  @Test
  void anEncodedPrivateKeyButNoCertificate() {
    assertThat(masker.mask(encoded("OPENSSH PRIVATE KEY"))).isEqualTo("«REDACTED:PRIVATE_KEY»");
    assertThat(masker.mask(encoded("CERTIFICATE"))).isEqualTo(encoded("CERTIFICATE"));
  }

  private static String encoded(String title) {
    return Base64.getEncoder()
        .encodeToString(("-----BEGIN " + title + "-----\nMIIEow").getBytes(UTF_8));
  }

  private void assertMasked(String frame, List<String> secrets) {
    for (String secret : secrets) {
      assertThat(masker.mask(frame.replace("§", secret)))
          .isEqualTo(frame.replace("§", "«REDACTED:SECRET»"));
    }
  }
}
