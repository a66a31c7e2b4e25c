/**
 * What an agent's folder implements, starting with {@link
 * dev.recollect.component.agent.spi.AgentDescriptor}, and the types that it is given.
 */
package dev.recollect.component.agent.spi;
