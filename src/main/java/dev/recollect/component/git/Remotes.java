package dev.recollect.component.git;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the many spellings of a remote's address comparable. */
public final class Remotes {
  private static final Pattern URL = Pattern.compile("(?s)([A-Za-z][\\w+.-]*)://(.*)");
  private static final Pattern SCP = Pattern.compile("(?s)(?:[^/]*@)?([^/:@]{2,}):(.*)");

  /** Hosts that serve SSH under another name. */
  private static final Map<String, String> HOSTS =
      Map.of(
          "ssh.github.com", "github.com",
          "altssh.gitlab.com", "gitlab.com",
          "altssh.bitbucket.org", "bitbucket.org",
          "ssh.dev.azure.com", "dev.azure.com");

  private Remotes() {}

  /**
   * {@code host/owner/name} in lower case, without scheme, credentials, port or {@code .git}. A
   * local path stays a path.
   */
  public static String normalise(String url) {
    String address = url.strip();
    Matcher full = URL.matcher(address);
    if (full.matches()) {
      if (full.group(1).equalsIgnoreCase("file")) {
        return withoutSuffix(full.group(2));
      }
      // Up to the last @, since a password may hold an unescaped slash.
      String rest = full.group(2).substring(full.group(2).lastIndexOf('@') + 1);
      String[] parts = rest.replaceFirst("(?s)[?#].*", "").split("/", 2);
      return join(parts[0].replaceFirst(":\\d*$", ""), parts.length > 1 ? parts[1] : "");
    }
    Matcher scp = SCP.matcher(address);
    return scp.matches() ? join(scp.group(1), scp.group(2)) : withoutSuffix(address);
  }

  private static String join(String spelledHost, String path) {
    String lower = spelledHost.toLowerCase(Locale.ROOT);
    String host = HOSTS.getOrDefault(lower, lower);
    String joined = (host + "/" + path).toLowerCase(Locale.ROOT).replaceAll("/+", "/");
    return withoutSuffix(
        host.equals("dev.azure.com") ? joined.replaceFirst("/v3/|/_git/", "/") : joined);
  }

  private static String withoutSuffix(String path) {
    return path.replaceFirst("(?:/?\\.git)?/?$", "");
  }
}
