package dev.recollect.feature.search.quote;

import dev.recollect.component.index.TextAnalyzer;
import java.util.List;
import java.util.Set;

/** Recognises prompts that steer a conversation and name no subject of their own. */
public final class SmallTalk {
  private static final int FEWEST_SUBJECT_TERMS = 2;

  /** Every history is full of these, so matching them means nothing, however exactly. */
  private static final Set<String> STEERING =
      Set.copyOf(
          TextAnalyzer.terms(
              """
      yes yeah yep no nope ok okay sure fine good great nice perfect cool awesome right wrong thanks thank
      please sorry hi hello hey lgtm sounds looks seems works worked done go ahead continue proceed keep going
      carry stop wait try again retry redo undo revert last previous next step first second option one
      run rerun test tests build lint commit push pull merge pr branch change changes fix make sure let
      explain simply simpler shorter longer detail more less think mean show tell check review look see
      now also just still everything anything something thing things way better instead then all rest
      finish start need want like know use add remove update file code error pass fail open create base main against
      current diff correct incorrect patch summary finding findings"""));

  private SmallTalk() {}

  public static boolean is(List<String> terms) {
    return subjectTermsIn(terms) < FEWEST_SUBJECT_TERMS;
  }

  /** How many of a prompt's distinct terms could name a subject. */
  public static long subjectTermsIn(List<String> terms) {
    return terms.stream().distinct().filter(term -> !STEERING.contains(term)).count();
  }
}
