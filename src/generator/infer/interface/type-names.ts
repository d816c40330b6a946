import type { Explanations } from "../../../definition/explanations.js";
import type { ProviderDefinition, ResourceDefinition } from "../../../definition/provider.js";
import { mapRecord, own } from "../../../definition/records.js";
import type { Refuse } from "./added-attribute.js";

/** By a resource's own name, those that it is to have. */
export type TypeNames = Readonly<Record<string, readonly string[]>>;

export interface Explained {
  readonly provider: ProviderDefinition;
  readonly explanations: Explanations;
}

/** A resource gets each of its stated names, and so do the blocks that share its name. */
export function withTypeNames(
  { provider, explanations }: Explained,
  names: TypeNames,
  refuse: Refuse,
): Explained {
  const namesOf = (name: string): readonly string[] =>
    (own(provider.resources, name) && own(names, name)) ?? [name];
  const first = (name: string): string => namesOf(name)[0] ?? name;

  function renamed<Block>(
    blocks: Readonly<Record<string, Block>>,
    change: (block: Block, name: string) => Block = (block) => block,
  ): Record<string, Block> {
    const entries = Object.entries(blocks).flatMap(([key, block]) =>
      namesOf(key).map((name) => ({ key, name, block: change(block, name) })),
    );
    for (const { key, name } of entries.filter((one) => one.key !== one.name)) {
      if (entries.filter((other) => other.name === name).length > 1)
        refuse(`"${name}" is taken`, key, "name");
    }
    return Object.fromEntries(entries.map(({ name, block }) => [name, block]));
  }

  const pointed = <Block extends object>(block: Block, name: string): Block => {
    if (!("resource" in block) || typeof block.resource !== "string") return block;
    return {
      ...block,
      resource: namesOf(block.resource).includes(name) ? name : first(block.resource),
    };
  };
  const related = (resource: ResourceDefinition): ResourceDefinition => {
    const { versioning } = resource;
    if (!versioning || !("parent" in versioning)) return resource;
    const children = "children" in versioning && { children: versioning.children.map(first) };
    return {
      ...resource,
      versioning: { ...versioning, parent: first(versioning.parent), ...children },
    };
  };
  const { resources, dataSources, ephemeralResources, listResources, actions } = provider;
  return {
    provider: {
      ...provider,
      resources: renamed(resources, related),
      ...(dataSources && { dataSources: renamed(dataSources, pointed) }),
      ...(ephemeralResources && { ephemeralResources: renamed(ephemeralResources, pointed) }),
      ...(listResources && { listResources: renamed(listResources) }),
      ...(actions && {
        actions: mapRecord(actions, (one) =>
          "activates" in one ? { activates: first(one.activates) } : one,
        ),
      }),
    },
    explanations: {
      ...explanations,
      resources: renamed(explanations.resources),
      dataSources: renamed(explanations.dataSources),
      ephemeralResources: renamed(explanations.ephemeralResources),
    },
  };
}
