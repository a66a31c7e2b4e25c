package dev.recollect.frontend.cli;

import dev.recollect.feature.knowledge.admin.Profiles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "profile",
    description = "List or change the profiles, which choose the knowledge projects in view.",
    footer = "%nExample:%n  recollect profile use work",
    subcommands = {ProfileCommand.Use.class, ProfileCommand.Add.class, ProfileCommand.Remove.class})
final class ProfileCommand extends Reporting {

  @Override
  public void run(Console console) {
    console.report(json, console.desk().profiles().list(), ProfileCommand::text);
  }

  private static String text(Profiles.Listing listing) {
    return (listing.machine()
            + (listing.active() == null
                ? " has no profile, so every project is in view.\n"
                : " uses the profile " + listing.active() + ".\n")
            + Table.of(
                listing.profiles().stream()
                    .map(
                        row ->
                            List.of(
                                row.name(),
                                String.join(", ", row.projects()),
                                row.machines().isEmpty()
                                    ? ""
                                    : "on " + String.join(", ", row.machines())))
                    .toList()))
        .strip();
  }

  @Command(
      name = "use",
      description = "Choose this machine's profile.",
      footer = "%nExample:%n  recollect profile use work")
  static final class Use extends Reporting {
    @Parameters(
        index = "0",
        arity = "0..1",
        paramLabel = "PROFILE",
        description = "Leave it out to see every project.")
    @Nullable String name;

    @Override
    public void run(Console console) {
      console.report(json, console.desk().profiles().use(name), ProfileCommand::text);
    }
  }

  abstract static class OfProjects extends Reporting {
    @Parameters(index = "0", paramLabel = "PROFILE", description = "Its name.")
    String name = "";

    @Parameters(index = "1..*", paramLabel = "PROJECT", description = "Knowledge projects.")
    List<String> projects = new ArrayList<>();
  }

  @Command(
      name = "add",
      description = "Add projects to a profile, making it if need be.",
      footer = "%nExample:%n  recollect profile add work shop billing")
  static final class Add extends OfProjects {

    @Override
    public void run(Console console) {
      console.report(json, console.desk().profiles().add(name, projects), ProfileCommand::text);
    }
  }

  @Command(
      name = "remove",
      description = "Take projects out of a profile.",
      footer = "%nExample:%n  recollect profile remove work billing")
  static final class Remove extends OfProjects {

    @Override
    public void run(Console console) {
      console.report(json, console.desk().profiles().remove(name, projects), ProfileCommand::text);
    }
  }
}
