package dev.recollect.component.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Connections that follow the user's proxy, certificate and time-out variables, as curl would. */
public final class HttpConnections {
  private static final int DEFAULT_TIMEOUT_SECONDS = 30;
  private static final Pattern CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*+-----END CERTIFICATE-----");

  private final Environment environment;
  private final Optional<SSLSocketFactory> trust;
  private final int timeoutMillis;

  public HttpConnections(Environment environment) {
    this.environment = environment;
    trust = trusting(environment, "SSL_CERT_FILE").map(SSLContext::getSocketFactory);
    int seconds =
        environment
            .variable("HF_HUB_DOWNLOAD_TIMEOUT")
            .filter(value -> value.matches("[1-9]\\d{0,4}"))
            .map(Integer::parseInt)
            .orElse(DEFAULT_TIMEOUT_SECONDS);
    timeoutMillis = seconds * 1000;
  }

  /** A request that is not sent yet, and follows no redirect. */
  public HttpURLConnection open(URI address) throws IOException {
    Optional<URI> proxy = proxyFor(address);
    HttpURLConnection connection =
        (HttpURLConnection)
            address
                .toURL()
                .openConnection(proxy.map(HttpConnections::proxy).orElse(Proxy.NO_PROXY));
    proxy.map(URI::getUserInfo).ifPresent(login -> connection.setAuthenticator(proxyLogin(login)));
    if (connection instanceof HttpsURLConnection secure) {
      trust.ifPresent(secure::setSSLSocketFactory);
    }
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(Math.min(timeoutMillis, DEFAULT_TIMEOUT_SECONDS * 1000));
    connection.setReadTimeout(timeoutMillis);
    return connection;
  }

  /** The value is left out of the message, since it may hold a password. */
  public static URI address(String variable, String value) {
    try {
      URI address = new URI(value.strip());
      if (address.getHost() != null && String.valueOf(address.getScheme()).matches("https?")) {
        return address;
      }
    } catch (URISyntaxException _) {
      // Reported below.
    }
    throw new RecollectException(
        variable + " is not an address like http://host:port. Correct it, or unset it.");
  }

  Optional<URI> proxyFor(URI address) {
    String host = address.getHost().toLowerCase(Locale.ROOT);
    boolean exempt =
        Arrays.stream(either("NO_PROXY").orElse("").toLowerCase(Locale.ROOT).split("[,\\s]+"))
            .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
            .anyMatch(
                entry ->
                    entry.equals("*")
                        || entry.equals(host)
                        || entry.equals(host + ":" + address.getPort())
                        || (!entry.isEmpty() && host.endsWith("." + entry)));
    String variable = address.getScheme().equals("https") ? "HTTPS_PROXY" : "HTTP_PROXY";
    return either(variable)
        .filter(_ -> !exempt)
        .map(value -> address(variable, value.contains("://") ? value : "http://" + value));
  }

  private Optional<String> either(String variable) {
    return environment
        .variable(variable.toLowerCase(Locale.ROOT))
        .or(() -> environment.variable(variable));
  }

  private static Proxy proxy(URI address) {
    int port = address.getPort() < 0 ? 80 : address.getPort();
    return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(address.getHost(), port));
  }

  static void allowProxyPasswords() {
    // The JDK refuses them for HTTPS by default, and reads this before its first connection.
    System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  private static Authenticator proxyLogin(String login) {
    String[] parts = login.split(":", 2);
    return new Authenticator() {
      @Override
      protected @Nullable PasswordAuthentication getPasswordAuthentication() {
        return getRequestorType() == RequestorType.PROXY
            ? new PasswordAuthentication(parts[0], (parts.length > 1 ? parts[1] : "").toCharArray())
            : null;
      }
    };
  }

  /** TLS that trusts only the certificates in the file that a variable names, if it is set. */
  public static Optional<SSLContext> trusting(Environment environment, String variable) {
    return environment.path(variable).map(bundle -> trusting(variable, bundle));
  }

  private static SSLContext trusting(String variable, Path bundle) {
    try {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (Matcher block = CERTIFICATE.matcher(TextFiles.read(bundle)); block.find(); ) {
        Certificate certificate =
            factory.generateCertificate(new ByteArrayInputStream(block.group().getBytes(UTF_8)));
        store.setCertificateEntry("at" + block.start(), certificate);
      }
      if (store.size() == 0) {
        throw new IOException("no certificates");
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new RecollectException(
          "%s names %s, which is not a readable file of PEM certificates. Correct it, or unset it."
              .formatted(variable, bundle),
          e);
    }
  }
}
