package dev.recollect.component.transcript;

import dev.recollect.base.model.Agent;
import java.nio.file.Path;

/** A folder, which need not exist, under which an agent keeps its logs; or a single log. */
public record LogRoot(Agent agent, Path folder) {}
