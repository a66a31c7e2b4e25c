package dev.recollect.compat.phren.tool;

import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.tool.CoreTools;
import java.util.ArrayList;
import java.util.List;

/** The core tools, and phren's under their own names. Each of its modules is a class here. */
public final class FullTools {
  private FullTools() {}

  public static List<Tool<?>> all() {

    List<Tool<?>> tools = new ArrayList<>(CoreTools.all());
    tools.addAll(SearchTools.all());
    tools.addAll(FindingTools.all());
    tools.addAll(TaskTools.all());
    tools.addAll(NoteTools.all());
    tools.addAll(SkillTools.all());
    tools.addAll(SessionTools.all());
    tools.addAll(GraphTools.all());
    tools.addAll(AdminTools.all());
    tools.addAll(HookTools.all());
    return tools;
  }
}
