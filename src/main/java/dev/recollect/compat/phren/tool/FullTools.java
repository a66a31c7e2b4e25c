package dev.recollect.compat.phren.tool;

import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.tool.CoreTools;
import dev.recollect.host.daemon.LazyServices;
import java.util.ArrayList;
import java.util.List;

/** The core tools, and phren's under their own names. Each of its modules is a class here. */
public final class FullTools {
  private FullTools() {}

  public static List<Tool<?>> of(LazyServices services) {
    PhrenToolFactory box = new PhrenToolFactory(services);
    List<Tool<?>> tools = new ArrayList<>(CoreTools.of(services));
    tools.addAll(SearchTools.of(box));
    tools.addAll(FindingTools.of(box));
    tools.addAll(TaskTools.of(box));
    tools.addAll(NoteTools.of(box));
    tools.addAll(SkillTools.of(box));
    tools.addAll(SessionTools.of(box));
    tools.addAll(GraphTools.of(box));
    tools.addAll(AdminTools.of(box));
    tools.addAll(HookTools.of(box));
    return tools;
  }
}
