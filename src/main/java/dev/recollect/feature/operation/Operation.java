package dev.recollect.feature.operation;

import java.util.function.BiFunction;

/**
 * One thing that a user can do. Made by a {@link Gate}, which puts its checks in front of the
 * handler.
 */
public final class Operation<Q extends Record, R> {
  private final BiFunction<Caller, Q, R> checkedHandler;

  Operation(BiFunction<Caller, Q, R> checkedHandler) {
    this.checkedHandler = checkedHandler;
  }

  public R run(Caller caller, Q request) {
    return checkedHandler.apply(caller, request);
  }
}
