package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.host.backup.Backup;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = {
      "Write the archive, the knowledge store, the settings and the server's data to one file.",
      "It works while Recollect is in use. The file is not encrypted."
    },
    footer = "%nExample:%n  recollect backup ~/recollect.tar.gz")
final class BackupCommand extends Reporting {
  @Parameters(paramLabel = "FILE", description = "A new file, or an earlier backup to replace.")
  String file = "";

  @Override
  public void run(Console console) {
    console.report(
        json,
        Backup.write(console.services(), console.caller(), file),
        result ->
            String.format(
                Locale.ROOT,
                "Backed up %s to %s (%.1f MB).",
                Texts.count(result.files(), "file"),
                result.file(),
                result.bytes() / 1e6));
  }
}
