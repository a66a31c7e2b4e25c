package dev.recollect.feature.injection;

import dev.recollect.component.agent.spi.HookEvent;

/** Why a hook gave something. */
enum InjectionReason {
  BRIEFING("part of the briefing at the start of a conversation"),
  LAST_CONVERSATION("it is where the last conversation here stopped"),
  OWN_REQUESTS("the conversation had lost its own requests to a compaction"),
  PROMPT_MATCH("it matched the prompt"),
  LIKELY_FILE("it points to a file that the first prompt's task is likely to touch"),
  RULE("it is a rule that you approved, and its subject came up"),
  FIX("it fixed the error that a command had just met"),
  FINDING_ON_LINES("it cites the code that was about to be edited"),
  REVERTED_CHANGE("it reverted the change that was about to be made"),
  FAILING_COMMAND(
      "the command that was about to be run had failed there, and has not passed since");

  final String words;

  InjectionReason(String words) {
    this.words = words;
  }

  /** Whether the item itself was given, so that giving it again would repeat it. */
  boolean quotesItem() {
    return this != LIKELY_FILE && this != LAST_CONVERSATION && this != OWN_REQUESTS;
  }

  /** For a record that an earlier release wrote. */
  static InjectionReason usualFor(HookEvent hook) {
    return switch (hook) {
      case SESSION_START, STOP -> BRIEFING;
      case PROMPT -> PROMPT_MATCH;
      case BEFORE_TOOL -> FINDING_ON_LINES;
      case TOOL -> FIX;
    };
  }
}
