package dev.recollect.component.transcript;

import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.transcript.ReadPosition.Restart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One read of a database, which takes only the conversations that changed. Its checkpoint has an
 * entry for each conversation: hashes of its id and version, and how many messages it had.
 */
final class DatabaseReading {
  /** Raise it when the readers change what they keep. */
  private static final String VERSION = "db1";

  private record Seen(String version, long messages) {}

  private DatabaseReading() {}

  static ReadResult read(
      LogFile file,
      String checkpoint,
      Function<ForeignDatabase, ConversationStore> store,
      Consumer<Turn> consumer)
      throws IOException {
    Map<String, Seen> before = parse(checkpoint);
    StringJoiner next = new StringJoiner(":").add(VERSION);
    Map<String, Integer> skipped = new HashMap<>();
    List<SessionTitle> titles = new ArrayList<>();
    try (ForeignDatabase database = ForeignDatabase.open(file.path())) {
      ConversationStore conversations = store.apply(database);
      for (Map.Entry<String, String> conversation : conversations.versions().entrySet()) {
        String name = hash(conversation.getKey());
        String version = hash(conversation.getValue());
        Seen seen = before.getOrDefault(name, new Seen("", -1));
        long messages = seen.messages();
        if (!seen.version().equals(version)) {
          TurnCollector turns = new TurnCollector(file, consumer, Restart.BEGINNING, messages + 1);
          conversations.read(conversation.getKey(), turns);
          messages = turns.records();
          ReadResult result = turns.finish("", false);
          result.skipped().forEach((reason, count) -> skipped.merge(reason, count, Integer::sum));
          titles.addAll(result.titles());
        }
        next.add(name + "," + version + "," + messages);
      }
    }
    return new ReadResult(next.toString(), !before.isEmpty(), skipped, titles);
  }

  private static Map<String, Seen> parse(String checkpoint) {
    return !checkpoint.startsWith(VERSION + ":")
        ? Map.of()
        : Pattern.compile(":(\\w+),(\\w+),(\\d{1,18})")
            .matcher(checkpoint)
            .results()
            .collect(
                Collectors.toMap(
                    entry -> entry.group(1),
                    entry -> new Seen(entry.group(2), Long.parseLong(entry.group(3))),
                    (first, _) -> first));
  }

  private static String hash(String text) {
    return Long.toUnsignedString(Hashes.of(text), Character.MAX_RADIX);
  }
}
