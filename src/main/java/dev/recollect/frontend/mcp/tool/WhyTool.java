package dev.recollect.frontend.mcp.tool;

import dev.recollect.feature.text.HitText;
import dev.recollect.feature.text.ProvenanceText;
import dev.recollect.feature.why.Why;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import dev.recollect.host.daemon.LazyServices;
import org.jspecify.annotations.Nullable;

/** The {@code why} tool. */
final class WhyTool {
  private static final int MOST_TURNS = 5;

  public record Place(String path, @Nullable Integer line) {}

  private WhyTool() {}

  static Tool<Place> of(LazyServices services) {
    ProvenanceText text = new ProvenanceText(new HitText(HitText.Style.PLAIN));
    return new Tool<>(
        "why",
        "The commits, conversations and notes behind a line or file.",
        Place.class,
        ToolEffect.READ,
        (call, place) ->
            CoreTools.answer(
                call,
                caller ->
                    text.of(
                        services
                            .get(call.environment())
                            .origins
                            .why
                            .run(
                                caller,
                                new Why.Request(place.path(), place.line(), Why.DEFAULT_COMMITS)),
                        MOST_TURNS)));
  }
}
