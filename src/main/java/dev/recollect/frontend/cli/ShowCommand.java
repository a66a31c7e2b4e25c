package dev.recollect.frontend.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.util.Help;
import dev.recollect.feature.history.Handover;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.text.ConversationText;
import dev.recollect.feature.why.Why;
import java.util.List;
import org.jspecify.annotations.Nullable;

record ShowCommand(
    @Positional("ID")
        @Help(
            "An id from a search, its unique start, a commit (a hash, HEAD~2, a tag), or a conversation's id")
        String id,
    @Named({"-C", "--context"}) @Help("Add this many neighbouring turns or chunks on each side")
        int context,
    @Help("In a conversation, print commands' output and subagents' work too") boolean full) {
  record WithNeighbours(
      @JsonUnwrapped Hit item,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Hit> before,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Hit> after,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Why.Linked> conversations,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Handover handover,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Hit> turns) {}

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Print one item in full, or a whole conversation.",
            "t3fa9c21e --context 2",
            "5b0da9e3 --full")
        .does(ShowCommand.class, ShowCommand::run);
  }

  private void run(Console console) {
    Lookup.Shown shown = console.run(new Lookup.Get(id, context));
    List<Hit> turns =
        context == 0
                && shown.item().details() instanceof Hit.OfTurn turn
                && turn.session().startsWith(id.strip())
            ? console.run(new Lookup.Conversation(turn.session()))
            : List.of();
    if (console.json()) {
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
