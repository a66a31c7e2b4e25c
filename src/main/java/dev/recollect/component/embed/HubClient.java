package dev.recollect.component.embed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One model's files on the Hugging Face hub, or on a mirror of it. */
final class HubClient {
  private static final int MOST_REDIRECTS = 10;
  private static final int ATTEMPTS = 3;
  private static final int SHA256_DIGITS = 64;
  private static final Pattern HASH = Pattern.compile("(?:W/)?\"?([0-9a-f]{64}|[0-9a-f]{40})\"?");

  private final HttpConnections connections;
  private final URI endpoint;
  private final Optional<String> token;
  private final String model;

  HubClient(Environment environment, String model) {
    HttpConnections.allowProxyPasswords();
    this.connections = new HttpConnections(environment);
    this.endpoint =
        HttpConnections.address(
            "HF_ENDPOINT", environment.variable("HF_ENDPOINT").orElse("https://huggingface.co"));
    this.token = environment.variable("HF_TOKEN").map(String::strip);
    this.model = model;
    if (token.filter(value -> !value.matches("\\p{Graph}+")).isPresent()) {
      throw new RecollectException(
          "HF_TOKEN holds characters that no token has. Correct it, or unset it.");
    }
  }

  /**
   * A file as the hub describes it.
   *
   * @param hash SHA-256 for a large file, else git's hash of the blob
   * @param size -1 if unknown
   */
  record Listing(String file, String hash, long size) {}

  /** The hub answered, and will answer the same again. */
  static final class Refusal extends IOException {
    private final int status;

    Refusal(int status) {
      super("HTTP " + status);
      this.status = status;
    }

    int status() {
      return status;
    }
  }

  String host() {
    return endpoint.getHost();
  }

  Listing describe(String file) throws IOException {
    HttpURLConnection answer = request("HEAD", file, 0);
    String linked = answer.getHeaderField("X-Linked-ETag");
    Matcher hash =
        HASH.matcher(String.valueOf(linked == null ? answer.getHeaderField("ETag") : linked));
    if (!hash.matches()) {
      throw new RecollectException(
          "%s gives no hash for %s, so a download cannot be checked. Check HF_ENDPOINT, or set RECOLLECT_MODEL to a folder that holds the model."
              .formatted(host(), file));
    }
    long own =
        answer.getResponseCode() == HttpURLConnection.HTTP_OK ? answer.getContentLengthLong() : -1;
    return new Listing(file, hash.group(1), answer.getHeaderFieldLong("X-Linked-Size", own));
  }

  /** Brings the file into the folder, going on from where an earlier attempt stopped. */
  void download(Listing listing, Path folder, ModelStore.Listener listener) throws IOException {
    Path target = folder.resolve(listing.file());
    if (matches(target, listing)) {
      return;
    }
    Files.createDirectories(requireNonNull(target.getParent()));
    Path partial = Path.of(target + "." + listing.hash() + ".partial");
    for (int attempt = 1; !matches(partial, listing); attempt++) {
      if (attempt > ATTEMPTS) {
        throw new RecollectException(
            "%s of %s arrived damaged from %s: it does not match its hash. Try again later, and check any proxy or mirror."
                .formatted(listing.file(), model, host()));
      }
      try {
        transfer(listing, partial, listener);
        if (!matches(partial, listing)) {
          Files.deleteIfExists(partial);
        }
      } catch (IOException e) {
        if (e instanceof Refusal refusal && refusal.status() == 416) {
          Files.deleteIfExists(partial);
        } else if (attempt == ATTEMPTS
            || e instanceof Refusal
            || Thread.currentThread().isInterrupted()) {
          throw e;
        }
      }
    }
    Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private void transfer(Listing listing, Path partial, ModelStore.Listener listener)
      throws IOException {
    long held = Files.exists(partial) ? Files.size(partial) : 0;
    HttpURLConnection answer = request("GET", listing.file(), held);
    long done = answer.getResponseCode() == HttpURLConnection.HTTP_PARTIAL ? held : 0;
    long total =
        answer.getContentLengthLong() < 0 ? listing.size() : done + answer.getContentLengthLong();
    try (InputStream body = answer.getInputStream();
        FileChannel file =
            FileChannel.open(partial, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      file.truncate(done).position(done);
      byte[] buffer = new byte[1 << 16];
      for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
        for (ByteBuffer rest = ByteBuffer.wrap(buffer, 0, count); rest.hasRemaining(); ) {
          done += file.write(rest);
        }
        listener.progress(listing.file(), done, Math.max(done, total));
      }
      file.force(false);
    }
    if (done < total) {
      throw new IOException("the connection closed early");
    }
  }

  /** Follows redirects. A HEAD stops at the first answer that has the hub's own hash. */
  private HttpURLConnection request(String method, String file, long from) throws IOException {
    URI address =
        URI.create(
            "%s/%s/resolve/main/%s"
                .formatted(endpoint.toString().replaceFirst("/+$", ""), model, file));
    for (int hop = 0; hop < MOST_REDIRECTS; hop++) {
      HttpURLConnection connection = connections.open(address);
      connection.setRequestMethod(method);
      connection.setRequestProperty("User-Agent", "recollect");
      connection.setRequestProperty("Accept", "*/*");
      connection.setRequestProperty("Accept-Encoding", "identity");
      if (from > 0) {
        connection.setRequestProperty("Range", "bytes=" + from + "-");
      }
      if (token.isPresent() && isHub(address)) {
        connection.setRequestProperty("Authorization", "Bearer " + token.get());
      }
      int status = connection.getResponseCode();
      boolean described =
          method.equals("HEAD") && connection.getHeaderField("X-Linked-ETag") != null;
      if (status / 100 == 2 || (status / 100 == 3 && described)) {
        return connection;
      }
      String location = connection.getHeaderField("Location");
      connection.disconnect();
      if (status / 100 != 3 || location == null) {
        throw status >= 500 || status == 429
            ? new IOException("HTTP " + status)
            : new Refusal(status);
      }
      address = redirect(address, location);
    }
    throw new IOException("too many redirects");
  }

  private static URI redirect(URI from, String location) throws IOException {
    try {
      URI to = from.resolve(location);
      if (to.getHost() == null
          || !(to.getScheme().equals("https") || to.getScheme().equals(from.getScheme()))) {
        throw new IOException("a redirect to an insecure address");
      }
      return to;
    } catch (IllegalArgumentException e) {
      throw new IOException("a malformed redirect", e);
    }
  }

  private boolean isHub(URI address) {
    return address.getScheme().equals(endpoint.getScheme())
        && address.getHost().equalsIgnoreCase(endpoint.getHost())
        && address.getPort() == endpoint.getPort();
  }

  private static boolean matches(Path file, Listing listing) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    MessageDigest digest =
        listing.hash().length() == SHA256_DIGITS ? Hashes.sha256() : blobDigest(Files.size(file));
    try (InputStream stream = new DigestInputStream(Files.newInputStream(file), digest)) {
      stream.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(digest.digest()).equals(listing.hash());
  }

  private static MessageDigest blobDigest(long size) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-1");
      digest.update(("blob " + size + "\0").getBytes(UTF_8));
      return digest;
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-1", e);
    }
  }
}
