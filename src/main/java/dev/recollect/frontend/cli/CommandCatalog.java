package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Every command, under the headings of {@code --help}. */
final class CommandCatalog {
  /** A command is defined only when it is needed. An older name follows the first. */
  record Entry(List<String> names, UnaryOperator<CliCommand> definition) {
    CliCommand define() {
      return definition.apply(
          new CliCommand(names.getFirst(), names.stream().skip(1).toArray(String[]::new)));
    }
  }

  record Section(String heading, List<Entry> commands) {}

  static final List<Section> SECTIONS =
      List.of(
          section(
              "Find things",
              command("search", SearchCommand::define),
              command("show", ShowCommand::define),
              command("sessions", HistoryCommands::sessions),
              command("recap", HistoryCommands::recap),
              command("why", HistoryCommands::why),
              command("where", HistoryCommands::where),
              command("ui", UiCommand::define)),
          section(
              "Write things down",
              command("finding", FindingCommands::finding),
              command("task", TaskCommands::task),
              command("note", NoteCommands::note),
              command("truth", NoteCommands::truth),
              command("issue", IssueCommands::issue),
              command("review", ReviewCommands::review)),
          section(
              "Set up and check",
              command("init", InitCommand::define),
              command("doctor", DoctorCommand::define),
              command("index", IndexCommand::define),
              command("stats", HistoryCommands::stats),
              command("injected", HistoryCommands::injected),
              command("config", ConfigCommands::config),
              command("hooks", HookSettingsCommands::hooks),
              command("install-hook", InstallHookCommand::define),
              command("completion", CompletionCommand::define),
              command("daemon", DaemonCommands::daemon),
              command("uninstall", UninstallCommand::define)),
          section(
              "Keep, move or erase data",
              command("forget", ForgetCommand::define),
              command("exclude", ProjectCommands::exclude),
              command("projects", ProjectCommands::projects),
              command("backup", ImportCommands::backup),
              command("restore", RestoreCommand::define),
              command("export", ExportCommand::define),
              command("import", ImportCommands::importing)),
          section(
              "Organise written knowledge",
              command("sync", StoreCommands::sync),
              command("store", StoreCommands::store),
              command("profile", StoreCommands::profile),
              command("skills", SkillCommands::skills),
              new Entry(List.of("work", "session"), TaskCommands::work),
              command("graph", GraphCommands::graph),
              command("extract", FindingCommands::extract)),
          section(
              "Share with a team",
              command("team", TeamCommands::team),
              command("serve", ServeCommand::define),
              command("token", ServerCommands::token),
              command("cluster", ServerCommands::cluster)),
          section(
              "Run by agents, not by you",
              command("mcp", McpCommand::define),
              command("hook", HookCommand::define)));

  private CommandCatalog() {}

  /**
   * The whole command tree, or only the branch that this first argument names, which is much
   * quicker to build.
   */
  static CommandLine parser(String first) {
    List<Entry> all = SECTIONS.stream().flatMap(section -> section.commands().stream()).toList();
    List<Entry> named = all.stream().filter(entry -> entry.names().contains(first)).toList();
    CommandSpec spec = CommandSpec.create().name("recollect");
    spec.usageMessage()
        .description(
            "Local, private memory for coding agents: one search over past conversations, code and commits.")
        .commandListHeading("")
        .footer("%nExample:%n  recollect search \"how did I fix the docker mount\"");
    spec.addOption(
        OptionSpec.builder("-h", "--help")
            .usageHelp(true)
            .scopeType(CommandLine.ScopeType.INHERIT)
            .description("Show this help.")
            .build());
    spec.addOption(
        OptionSpec.builder("--version").versionHelp(true).description("Show the version.").build());
    CommandLine root = new CommandLine(spec);
    (named.isEmpty() ? all : named)
        .forEach(entry -> root.addSubcommand(entry.define().build("recollect")));
    root.getHelpSectionMap()
        .put(
            CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST,
            CommandCatalog::listByHeading);
    // An argument that starts with @ is text, not a file to read.
    return root.setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setPosixClusteredShortOptionsAllowed(true);
  }

  private static String listByHeading(CommandLine.Help help) {
    StringBuilder text = new StringBuilder();
    for (Section section : SECTIONS) {
      Map<String, String> rows = new LinkedHashMap<>();
      for (Entry entry : section.commands()) {
        String name = entry.names().getFirst();
        rows.put(
            "%-12s".formatted(name),
            requireNonNull(help.commandSpec().subcommands().get(name))
                .getCommandSpec()
                .usageMessage()
                .description()[0]);
      }
      text.append(help.createHeading("%n" + section.heading() + ":%n"))
          .append(help.createTextTable(rows));
    }
    return text.toString();
  }

  private static Section section(String heading, Entry... commands) {
    return new Section(heading, List.of(commands));
  }

  private static Entry command(String name, UnaryOperator<CliCommand> definition) {
    return new Entry(List.of(name), definition);
  }
}
