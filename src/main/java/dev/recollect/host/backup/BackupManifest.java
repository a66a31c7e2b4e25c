package dev.recollect.host.backup;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The first entry of a backup.
 *
 * @param outsideStore where the knowledge store was, if not in the data home
 */
@JsonIgnoreProperties(ignoreUnknown = true)
record BackupManifest(int format, String release, Instant created, @Nullable String outsideStore) {
  static final String NAME = "recollect-backup.json";
  static final int FORMAT = 1;
}
