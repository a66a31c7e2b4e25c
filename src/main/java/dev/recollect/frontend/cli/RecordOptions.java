package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.RecordType;
import dev.recollect.feature.operation.CommandLineField;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Stack;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import tools.jackson.databind.util.NamingStrategyImpls;

/** The options and arguments that a record's fields stand for; see {@link CommandLineField}. */
final class RecordOptions<Q> {
  private static final String NEGATABLE = "[no-]";

  private final CommandSpec command;
  private final Function<Console, Q> reader;

  /** Adds them to the command. */
  RecordOptions(Class<Q> request, CommandSpec command) {
    this.command = command;
    this.reader = bind(request, null);
  }

  /** The record, once the command line has been parsed. */
  Q read(Console console) {
    return reader.apply(console);
  }

  /**
   * {@code outer} is the field that holds a nested record, and may name its positional argument.
   */
  private <T> Function<Console, T> bind(Class<T> type, @Nullable RecordComponent outer) {
    RecordType<T> record = RecordType.of(type);
    List<Function<Console, @Nullable Object>> fields = new ArrayList<>();
    record.components().forEach(field -> fields.add(bind(field, outer)));
    return console -> {
      List<@Nullable Object> values = new ArrayList<>();
      fields.forEach(field -> values.add(field.apply(console)));
      return record.create(values);
    };
  }

  private Function<Console, @Nullable Object> bind(
      RecordComponent field, @Nullable RecordComponent outer) {
    if (field.isAnnotationPresent(NoOption.class)) {
      return _ -> valueOf(field, field.getName(), null);
    }
    if (field.getType().isRecord()) {
      return bind(field.getType(), field)::apply;
    }
    Positional positional = field.getAnnotation(Positional.class);
    if (positional == null) {
      OptionSpec option = optionFor(field);
      return _ -> valueOf(field, option.longestName(), option.getValue());
    }
    PositionalParamSpec argument =
        argumentFor(
            field,
            positional,
            outer != null && outer.isAnnotationPresent(Positional.class) ? outer : field);
    return console -> {
      Object given = argument.getValue();
      return valueOf(
          field, field.getName(), given == null ? null : textOf(given, positional.from(), console));
    };
  }

  /** Two nested records may share an option. */
  private OptionSpec optionFor(RecordComponent field) {
    List<String> names = namesOf(field);
    OptionSpec option = command.findOption(names.getLast());
    if (option == null) {
      boolean isSwitch = typeOf(field) == Boolean.class;
      option =
          OptionSpec.builder(
                  names.stream().map(name -> name.replace(NEGATABLE, "")).toArray(String[]::new))
              .type(typeOf(field))
              .auxiliaryTypes(typeOf(field) == List.class ? String.class : typeOf(field))
              .arity(isSwitch ? "0" : "1")
              .negatable(names.getLast().contains(NEGATABLE))
              .paramLabel(
                  Number.class.isAssignableFrom(typeOf(field))
                      ? "N"
                      : names.getLast().replaceFirst(".*-", "").toUpperCase(Locale.ROOT))
              .description(helpOf(field))
              .build();
      command.addOption(option);
    }
    return option;
  }

  private PositionalParamSpec argumentFor(
      RecordComponent field, Positional positional, RecordComponent described) {
    boolean repeats =
        field.getType() == List.class
            || positional.from() == Input.WORDS
            || positional.from() == Input.TEXT;
    boolean required = !RecordType.isOptional(field) && !field.isAnnotationPresent(Default.class);
    PositionalParamSpec.Builder builder =
        PositionalParamSpec.builder()
            .index(command.positionalParameters().size() + (repeats ? "..*" : ""))
            .arity((required ? "1" : "0") + (repeats ? "..*" : "..1"))
            .required(required)
            .type(repeats ? List.class : String.class)
            .auxiliaryTypes(String.class)
            .paramLabel(requireNonNull(described.getAnnotation(Positional.class)).value())
            .description(
                switch (positional.from()) {
                  case TEXT -> (helpOf(described) + " A dash reads standard input.").strip();
                  case FILE -> "A file, or a dash for standard input.";
                  case ONE_WORD, WORDS -> helpOf(described);
                });
    if (repeats && !command.subcommands().isEmpty()) {
      builder.parameterConsumer(RecordOptions::takeWords);
    }
    PositionalParamSpec argument = builder.build();
    command.addPositional(argument);
    return argument;
  }

  /** Takes the words up to the next option, so that a subcommand's name among them is text. */
  private static void takeWords(Stack<String> args, ArgSpec argument, CommandSpec command) {
    List<String> words =
        new ArrayList<>(requireNonNullElse(argument.<List<String>>getValue(), List.of()));
    do {
      words.add(args.pop());
    } while (!args.isEmpty() && !args.peek().startsWith("-"));
    argument.setValue(words);
  }

  private static Object textOf(Object given, Input from, Console console) {
    List<String> words =
        given instanceof List<?> list
            ? list.stream().map(String::valueOf).toList()
            : List.of(given.toString());
    return switch (from) {
      case ONE_WORD -> given;
      case WORDS -> String.join(" ", words);
      case TEXT -> console.textOf(words);
      case FILE -> console.contentOf(words.getFirst());
    };
  }

  private static @Nullable Object valueOf(
      RecordComponent field, String name, @Nullable Object given) {
    Default fallback = field.getAnnotation(Default.class);
    Class<?> type = typeOf(field);
    if (given == null && fallback == null && RecordType.isOptional(field)) {
      return null;
    }
    Object value = given != null ? given : fallback == null ? "" : fallback.value();
    if (!(value instanceof String text)) {
      return value;
    }
    if (field.getType().isEnum()) {
      return choice(name, text, field.getType());
    }
    if (type == Integer.class) {
      return text.isEmpty() ? 0 : Integer.parseInt(text);
    }
    if (type == Double.class) {
      return Double.valueOf(text);
    }
    if (type == Boolean.class) {
      return Boolean.valueOf(text);
    }
    return type == List.class ? List.of() : text;
  }

  private static Object choice(String name, String text, Class<?> type) {
    return Choices.parse(name, text, ((Enum<?>) type.getEnumConstants()[0]).getDeclaringClass());
  }

  /** What picocli is to parse it as. */
  private static Class<?> typeOf(RecordComponent field) {
    return field.getType().isEnum()
        ? String.class
        : MethodType.methodType(field.getType()).wrap().returnType();
  }

  private static List<String> namesOf(RecordComponent field) {
    Named named = field.getAnnotation(Named.class);
    return named != null
        ? List.of(named.value())
        : switch (field.getName()) {
          case "project" -> List.of("-p", "--repo", "--project");
          case "limit" -> List.of("-k", "--limit");
          case "yes" -> List.of("-y", "--yes");
          default -> List.of("--" + NamingStrategyImpls.KEBAB_CASE.translate(field.getName()));
        };
  }

  private static String helpOf(RecordComponent field) {
    Help help = field.getAnnotation(Help.class);
    Default fallback = field.getAnnotation(Default.class);
    String text =
        help != null
            ? help.value()
            : field.getName().equals("project")
                ? "A knowledge project or repository, or global"
                : "";
    if (fallback != null && !fallback.value().isEmpty() && !text.contains("efault")) {
      text += "; default " + fallback.value();
    }
    return text.isEmpty() || text.endsWith(".") ? text : text + ".";
  }
}
