package dev.recollect.component.code;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.treesitter.TSLanguage;
import org.treesitter.TreeSitterC;
import org.treesitter.TreeSitterCSharp;
import org.treesitter.TreeSitterCpp;
import org.treesitter.TreeSitterGo;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterKotlin;
import org.treesitter.TreeSitterPython;
import org.treesitter.TreeSitterRuby;
import org.treesitter.TreeSitterRust;
import org.treesitter.TreeSitterTsx;
import org.treesitter.TreeSitterTypescript;

/** The languages that are split by their syntax, and what their grammars call things. */
enum Language {
  JAVA(
      "java",
      """
      types: class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration
      functions: method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration
      values: field_declaration constant_declaration enum_constant
      groups: class_body interface_body enum_body enum_body_declarations annotation_type_body
      """),
  KOTLIN(
      "kt kts",
      """
      types: class_declaration object_declaration
      functions: function_declaration secondary_constructor
      values: property_declaration enum_entry type_alias
      groups: class_body enum_class_body companion_object
      """),
  PYTHON(
      "py pyi pyw",
      """
      types: class_definition
      functions: function_definition
      values: assignment
      wrappers: decorated_definition expression_statement
      groups: block if_statement else_clause elif_clause try_statement except_clause
      """),
  JAVASCRIPT("js jsx mjs cjs", Shared.SCRIPT),
  TYPESCRIPT("ts mts cts", Shared.SCRIPT),
  TSX("tsx", Shared.SCRIPT),
  GO(
      "go",
      """
      functions: function_declaration method_declaration type_spec
      values: const_spec var_spec type_alias
      wrappers: type_declaration const_declaration var_declaration var_spec_list
      """),
  RUST(
      "rs",
      """
      types: impl_item trait_item mod_item
      functions: function_item struct_item enum_item union_item macro_definition
      values: const_item static_item type_item function_signature_item associated_type
      groups: declaration_list foreign_mod_item
      """),
  C("c", Shared.C_FAMILY),
  CPP("h cc cpp cxx c++ hh hpp hxx ipp cu cuh", Shared.C_FAMILY),
  C_SHARP(
      "cs",
      """
      types: class_declaration interface_declaration struct_declaration record_declaration enum_declaration
      functions: method_declaration constructor_declaration destructor_declaration operator_declaration local_function_statement
      values: field_declaration property_declaration event_declaration event_field_declaration delegate_declaration enum_member_declaration
      groups: namespace_declaration declaration_list enum_member_declaration_list global_statement preproc_if preproc_else preproc_elif
      """),
  RUBY(
      "rb rake gemspec",
      """
      types: class module
      functions: method singleton_method
      values: assignment
      groups: body_statement singleton_class call argument_list do_block if then else
      """);

  /** What a kind of node means for the outline. */
  enum Role {
    /** Has members, and is split into them when it is large. */
    TYPES,
    /** Stays whole. */
    FUNCTIONS,
    /** Stays whole, and joins its neighbours when it is short. */
    VALUES,
    /** Its first lines belong to the definition inside it. */
    WRAPPERS,
    /** May hold definitions. */
    GROUPS,
    OTHER
  }

  private final String extensions;
  private final String roles;

  Language(String extensions, String roles) {
    this.extensions = " " + extensions + " ";
    this.roles = roles;
  }

  static Optional<Language> of(String extension) {
    return Arrays.stream(values())
        .filter(language -> language.extensions.contains(" " + extension + " "))
        .findFirst();
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Roles by the grammar's names for nodes. */
  Map<String, Role> roles() {
    Map<String, Role> byNode = new HashMap<>(Map.of("ERROR", Role.GROUPS));
    for (String line : roles.lines().toList()) {
      List<String> words = List.of(line.split(":? "));
      Role role = Role.valueOf(words.getFirst().toUpperCase(Locale.ROOT));
      words.subList(1, words.size()).forEach(node -> byNode.put(node, role));
    }
    return byNode;
  }

  /** Loads the grammar's native library. */
  TSLanguage grammar() {
    return switch (this) {
      case JAVA -> new TreeSitterJava();
      case KOTLIN -> new TreeSitterKotlin();
      case PYTHON -> new TreeSitterPython();
      case JAVASCRIPT -> new TreeSitterJavascript();
      case TYPESCRIPT -> new TreeSitterTypescript();
      case TSX -> new TreeSitterTsx();
      case GO -> new TreeSitterGo();
      case RUST -> new TreeSitterRust();
      case C -> new TreeSitterC();
      case CPP -> new TreeSitterCpp();
      case C_SHARP -> new TreeSitterCSharp();
      case RUBY -> new TreeSitterRuby();
    };
  }

  private static final class Shared {
    static final String SCRIPT =
        """
        types: class_declaration abstract_class_declaration class interface_declaration variable_declarator
        functions: function_declaration generator_function_declaration method_definition enum_declaration
        values: field_definition public_field_definition type_alias_declaration function_signature method_signature abstract_method_signature property_signature assignment_expression pair
        wrappers: export_statement lexical_declaration variable_declaration ambient_declaration expression_statement
        groups: class_body interface_body internal_module module statement_block object
        """;
    static final String C_FAMILY =
        """
        types: class_specifier struct_specifier union_specifier
        functions: function_definition enum_specifier
        values: declaration field_declaration type_definition alias_declaration concept_definition preproc_def preproc_function_def
        wrappers: template_declaration
        groups: namespace_definition declaration_list field_declaration_list linkage_specification preproc_if preproc_ifdef preproc_else preproc_elif
        """;
  }
}
