/** Qwen Code. */
package dev.recollect.component.agent.qwen;
