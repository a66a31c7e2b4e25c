package dev.recollect.component.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.component.code.Language.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.treesitter.TSNode;
import org.treesitter.TSPoint;
import org.treesitter.TSTreeCursor;

/** Reads the definitions out of a syntax tree. */
final class Outline {
  private static final int DEEPEST = 40;
  private static final int LONGEST_NAME = 200;
  private static final Set<String> LEADING = Set.of("attribute_item", "decorator", "annotation");

  /** Fields that lead towards a definition's name, in the order they are tried. */
  private static final List<String> NAME_FIELDS =
      List.of("name", "declarator", "property", "key", "left");

  /** Children that do the same in grammars without such fields. */
  private static final Set<String> NAME_HOLDERS =
      Set.of(
          "simple_identifier",
          "type_identifier",
          "variable_declaration",
          "variable_declarator",
          "function_declarator",
          "pointer_declarator",
          "parenthesized_declarator",
          "identifier",
          "field_identifier");

  private static final Pattern TYPE_ARGUMENTS =
      Pattern.compile("(?s)(?<=\\w)(?<!operator)[<\\[].*[>\\]]");
  private static final Pattern NAME = Pattern.compile("[\\p{L}_$#~][^\\s{},]*");

  private final Map<String, Role> roles;
  private final byte[] source;

  Outline(Map<String, Role> roles, byte[] source) {
    this.roles = roles;
    this.source = source;
  }

  List<Definition> of(TSNode root) {
    return inside(root, firstLine(root), 0);
  }

  /**
   * The definitions among a node's children. A child on the parent's first line starts where it
   * does.
   */
  private List<Definition> inside(TSNode parent, int parentFrom, int depth) {
    List<Definition> found = new ArrayList<>();
    if (depth > DEEPEST) {
      return found;
    }
    boolean wrapper = role(parent) == Role.WRAPPERS;
    int lead = -1;
    int previousEnd = depth == 0 ? -1 : firstLine(parent);
    for (TSNode node : children(parent)) {
      int first = firstLine(node);
      if (first > previousEnd + 1) {
        lead = -1;
      }
      String type = node.getType();
      if (type.endsWith("comment") || LEADING.contains(type)) {
        lead = lead < 0 && first > previousEnd ? first : lead;
      } else {
        boolean opens = found.isEmpty() && (wrapper || first == firstLine(parent));
        int from = opens ? parentFrom : lead >= 0 ? lead : first;
        found.addAll(at(node, from, depth));
        lead = swallowedComment(node);
      }
      previousEnd = lastLine(node);
    }
    return found;
  }

  private List<Definition> at(TSNode node, int from, int depth) {
    Role role = role(node);
    return switch (role) {
      case OTHER -> List.of();
      case WRAPPERS, GROUPS -> inside(node, from, depth + 1);
      case TYPES, FUNCTIONS, VALUES -> define(node, role, from, depth);
    };
  }

  private List<Definition> define(TSNode node, Role role, int from, int depth) {
    String type = node.getType();
    if (type.endsWith("_specifier") && field(node, "body").isEmpty()) {
      return List.of();
    }
    Optional<String> symbol = symbol(node);
    if (symbol.isEmpty()) {
      // Such as a nested C++ class, which is a field declaration without a field.
      return role == Role.FUNCTIONS ? List.of() : inside(node, from, depth + 1);
    }
    List<Definition> members =
        role == Role.TYPES || type.equals("assignment_expression")
            ? inside(node, from, depth + 1)
            : List.of();
    boolean value =
        (role == Role.VALUES || type.equals("variable_declarator")) && !holdsFunction(node);
    return List.of(new Definition(symbol.get(), from, lastLine(node) + 1, value, members));
  }

  private Optional<String> symbol(TSNode node) {
    Optional<String> name =
        switch (node.getType()) {
          case "secondary_constructor" -> Optional.of("constructor");
          case "operator_declaration" ->
              field(node, "operator").map(sign -> "operator" + text(sign));
          case "impl_item" -> field(node, "type").map(this::text);
          default -> nameNode(node).map(this::text);
        };
    String receiver =
        field(node, "receiver")
            .flatMap(list -> children(list).stream().findFirst())
            .flatMap(parameter -> field(parameter, "type"))
            .map(type -> plain(text(type)) + ".")
            .orElse("");
    return name.map(text -> receiver + plain(text)).filter(text -> NAME.matcher(text).matches());
  }

  private static String plain(String name) {
    String bare = TYPE_ARGUMENTS.matcher(name).replaceFirst("").replace("::", ".");
    return bare.replaceFirst("^[*&]+", "")
        .replace(".prototype.", ".")
        .replace("operator ", "operator");
  }

  private static Optional<TSNode> nameNode(TSNode definition) {
    TSNode node = definition;
    for (int step = 0; step < DEEPEST; step++) {
      TSNode current = node;
      Optional<TSNode> next =
          NAME_FIELDS.stream()
              .flatMap(name -> field(current, name).stream())
              .findFirst()
              .or(() -> unlabelledName(current));
      if (next.isEmpty()) {
        return next;
      }
      node = next.get();
      if (!node.getType().endsWith("declarator")
          && !node.getType().equals("variable_declaration")) {
        return next;
      }
    }
    return Optional.empty();
  }

  private static Optional<TSNode> unlabelledName(TSNode node) {
    return children(node).stream()
        .filter(child -> NAME_HOLDERS.contains(child.getType()))
        .findFirst();
  }

  private static boolean holdsFunction(TSNode node) {
    return field(node, "value")
        .or(() -> field(node, "right"))
        .filter(value -> value.getType().contains("function") || value.getType().equals("class"))
        .isPresent();
  }

  /** Kotlin's grammar puts the first definition's comment at the end of the imports. */
  private static int swallowedComment(TSNode node) {
    if (!Set.of("import_list", "import_header", "package_header").contains(node.getType())) {
      return -1;
    }
    TSNode last = node.getNamedChild(Math.max(0, node.getNamedChildCount() - 1));
    if (last.isNull()) {
      return -1;
    }
    return last.getType().endsWith("comment") ? firstLine(last) : swallowedComment(last);
  }

  private Role role(TSNode node) {
    return roles.getOrDefault(node.getType(), Role.OTHER);
  }

  private String text(TSNode node) {
    int length = node.getEndByte() - node.getStartByte();
    return length > LONGEST_NAME ? "" : new String(source, node.getStartByte(), length, UTF_8);
  }

  private static Optional<TSNode> field(TSNode node, String name) {
    return Optional.of(node.getChildByFieldName(name)).filter(child -> !child.isNull());
  }

  /** By cursor, since asking for each child by number takes quadratic time. */
  private static List<TSNode> children(TSNode parent) {
    List<TSNode> children = new ArrayList<>();
    try (TSTreeCursor cursor = new TSTreeCursor(parent)) {
      for (boolean more = cursor.gotoFirstChild(); more; more = cursor.gotoNextSibling()) {
        TSNode child = cursor.currentNode();
        if (child.isNamed()) {
          children.add(child);
        }
      }
    }
    return children;
  }

  private static int firstLine(TSNode node) {
    return node.getStartPoint().getRow();
  }

  /** Some nodes end with their line break, at the start of the next line. */
  private static int lastLine(TSNode node) {
    TSPoint end = node.getEndPoint();
    return end.getColumn() == 0 ? Math.max(firstLine(node), end.getRow() - 1) : end.getRow();
  }
}
