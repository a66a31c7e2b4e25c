package dev.recollect.compat.phren.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.WithMachines;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class FullToolsTest extends WithMachines {
  /** Each tool of phren 0.1.43, and its arguments. */
  private static final String PHREN =
      """
      get_memory_detail id
      search_knowledge query limit project type tag since status include_history synthesize
      get_project_summary name
      list_projects page page_size
      get_findings project limit include_superseded include_history status
      store_list
      get_tasks project id item status limit done_limit offset summary
      add_task project item scope
      complete_task project item sessionId
      remove_task project item
      update_task project item updates
      tidy_done_tasks project keep dry_run
      pin_task project item unpin
      add_finding project finding citation sessionId findingType scope
      supersede_finding project finding_text superseded_by
      retract_finding project finding_text reason
      resolve_contradiction project finding_text finding_text_other finding_a finding_b resolution
      get_contradictions project finding_text
      edit_finding project old_text new_text
      remove_finding project finding
      push_changes message
      pin_memory project memory
      get_truths project
      memory_feedback key feedback
      export_project project
      import_project data
      manage_project project action
      search_fragments query project limit
      get_related_docs entity project limit
      read_graph project limit offset
      link_findings project finding_text entity relation entity_type
      cross_project_fragments entity exclude_project limit
      session_start project agentScope connectionId
      session_end summary sessionId connectionId
      session_context sessionId connectionId
      session_history limit sessionId project
      add_project path profile ownership store
      health_check include_consolidation
      doctor_fix check_data
      list_hook_errors limit
      get_review_queue project
      manage_review_item project line action new_text
      list_skills project
      read_skill name project
      write_skill name content scope
      remove_skill name project
      toggle_skill name enabled project
      list_hooks project
      toggle_hooks enabled clear tool project event
      add_custom_hook event command webhook secret timeout
      remove_custom_hook event command
      auto_extract_findings project text model dryRun
      get_config domain project
      set_config domain settings project
      get_notes project date limit
      add_note project text date
      edit_note project note text
      remove_note project note
      promote_note project note findingType
      """;

  @Test
  void everyToolOfPhrensIsListedWithItsArguments() {
    Map<String, Collection<String>> listed =
        laptop
            .mcp()
            .request("tools/list", Map.of())
            .path("tools")
            .valueStream()
            .collect(
                Collectors.toMap(
                    tool -> tool.path("name").asString(),
                    tool -> tool.at("/inputSchema/properties").propertyNames()));
    assertThat(PHREN.lines().map(line -> List.of(line.split(" ", -1))))
        .hasSize(59)
        .allSatisfy(
            words ->
                assertThat(listed.get(words.getFirst()))
                    .as(words.getFirst())
                    .containsAll(words.subList(1, words.size())));
  }
}
