package dev.recollect.feature.operation;

/**
 * One thing that a user can do, as a public record of its inputs. Only {@link OperationRunner} may
 * call {@link #run}.
 *
 * @param <R> the result: a record, or a list of them
 */
public interface Operation<R> {
  R run(OperationContext context);

  /** Marks an operation that changes the data home, and so needs its lock. */
  interface Write {
    /** False for a request that only looks, such as a dry run. */
    default boolean writes() {
      return true;
    }

    /** What a caller who cannot write can do. */
    default String alternative() {
      return "No MCP tool does this; run it outside the sandbox, or after `recollect daemon stop`.";
    }
  }

  /** Marks an operation that must still work when {@code config.toml} cannot be read. */
  interface WithoutSettings {}
}
