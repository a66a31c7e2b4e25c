package dev.recollect.frontend.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.provenance.Handover;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.text.ConversationText;
import dev.recollect.feature.why.Why;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Print one item in full, or a whole conversation.",
    footer = "%nExample:%n  recollect show t3fa9c21e --context 2%n  recollect show 5b0da9e3 --full")
final class ShowCommand extends Reporting {
  record WithNeighbours(
      @JsonUnwrapped Hit item,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Hit> before,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Hit> after,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Why.Linked> conversations,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Handover handover,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Hit> turns) {}

  @Parameters(
      paramLabel = "ID",
      description =
          "An id from a search, its unique start, a commit (a hash, HEAD~2, a tag), or a conversation's id.")
  String id = "";

  @Option(
      names = {"-C", "--context"},
      paramLabel = "N",
      description = "Add this many neighbouring turns or chunks on each side.")
  int context;

  @Option(
      names = "--full",
      description = "In a conversation, print commands' output and subagents' work too.")
  boolean full;

  @Override
  public void run(Console console) {
    Lookup.Shown shown = console.services().get.run(console.caller(), new Lookup.Get(id, context));
    List<Hit> turns =
        context == 0
                && shown.item().details() instanceof Hit.OfTurn turn
                && turn.session().startsWith(id.strip())
            ? console
                .services()
                .conversation
                .run(console.caller(), new Lookup.Conversation(turn.session()))
            : List.of();
    if (json) {
      console.printJson(
          new WithNeighbours(
              shown.item(),
              shown.before(),
              shown.after(),
              shown.conversations(),
              shown.handover(),
              turns));
    } else if (!turns.isEmpty()) {
      console.printAsIs(
          new ConversationText(console.hitText().style(), console.zone(), full).of(shown, turns));
    } else {
      console.printAsIs(console.hitText().of(shown, Integer.MAX_VALUE));
    }
  }
}
