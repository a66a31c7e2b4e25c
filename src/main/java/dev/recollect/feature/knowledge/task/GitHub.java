package dev.recollect.feature.knowledge.task;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.ChildProcess;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Issues on GitHub, through the user's own {@code gh}. */
final class GitHub {
  private static final Pattern URL =
      Pattern.compile("https://[\\w.-]+/[\\w.-]+/[\\w.-]+/(?:issues|pull)/(\\d{1,9})");
  private static final Pattern NUMBER = Pattern.compile("#?(\\d{1,9})");
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  record Link(@Nullable Integer number, @Nullable String url) {
    static Link in(String text) {
      Matcher url = URL.matcher(text);
      Matcher number = NUMBER.matcher(text);
      return url.find()
          ? new Link(Integer.valueOf(url.group(1)), url.group())
          : new Link(number.lookingAt() ? Integer.valueOf(number.group(1)) : null, null);
    }

    static Link checked(@Nullable String issue, @Nullable String url) {
      Link link = in(requireNonNullElse(url, requireNonNullElse(issue, "")).strip());
      if (link.number() == null
          || (url != null && link.url() == null)
          || (issue != null && !link.number().equals(in(issue.strip()).number()))) {
        throw new UsageException(
            "a GitHub link is an issue's number, or its address as in https://github.com/OWNER/REPO/issues/12; if both are given, they must agree");
      }
      return link;
    }

    String text() {
      return "#" + number + (url == null ? "" : " " + url);
    }
  }

  private GitHub() {}

  /** Opens an issue in the repository of a checkout. */
  static Link create(Environment environment, String title, String body) {
    Path program =
        environment
            .programs("gh")
            .findFirst()
            .orElseThrow(
                () ->
                    new RecollectException(
                        "gh is not on the PATH; install it from cli.github.com and run `gh auth login`"));
    ProcessBuilder builder =
        new ProcessBuilder(
                program.toString(),
                "issue",
                "create",
                "--title=" + Texts.cut(Texts.oneLine(title), 250),
                "--body=" + body)
            .directory(environment.directory().toFile());
    builder.environment().putAll(environment.variables());
    builder.environment().put("GH_PROMPT_DISABLED", "1");
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    ChildProcess.Ending ending;
    try {
      ending =
          ChildProcess.start(builder, "", PATIENCE)
              .finish(stream -> output.writeBytes(BoundedReads.bytes(stream)));
    } catch (IOException e) {
      throw new RecollectException("cannot run %s (%s)".formatted(program, e.getMessage()), e);
    }
    if (ending.overdue()) {
      throw new KnowledgeException(
          KnowledgeException.Code.TIMEOUT,
          "gh did not finish; see whether the issue was made, then link it or try again");
    }
    String said = TextFiles.decode(output.toByteArray()).strip();
    Link link = Link.in(said.substring(said.lastIndexOf('\n') + 1));
    if (ending.status() != 0 || link.url() == null) {
      throw new RecollectException(
          "gh made no issue: " + Texts.cut(Texts.oneLine(ending.error() + said), 300));
    }
    return link;
  }
}
