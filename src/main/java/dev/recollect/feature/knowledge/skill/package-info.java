/**
 * Skills: instructions for agents, kept in a store. A project's skill hides a global one of the
 * same name. A {@link dev.recollect.feature.knowledge.skill.SkillManifest} says which are in force
 * for a project, and {@link dev.recollect.feature.knowledge.skill.Approvals} holds back those that
 * were written on another machine.
 */
package dev.recollect.feature.knowledge.skill;
