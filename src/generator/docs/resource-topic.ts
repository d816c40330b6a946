import type { ResourceDefinition } from "../../definition/provider.js";
import { mapRecord } from "../../definition/records.js";
import { guaranteeRows } from "../../definition/version-guarantees.js";
import { unlistedKinds, type Versions } from "../../definition/versioning.js";
import { type Schema, timeoutsBlock, timeoutsName } from "../../runtime/schemas.js";
import { Expression, type HclObject } from "../samples/hcl.js";
import { comparisonOf } from "./comparison.js";
import { Example, LABEL } from "./example.js";
import { importsOf } from "./imports.js";
import { code } from "./markdown.js";
import { resourceLink, resourceNamed, type DocumentedProvider, type Topic } from "./topic.js";
import { attributeAt } from "../../definition/attribute-facts.js";
import { foreignKeys, substanceOf } from "./unknown-values.js";

export function resourceTopic(
  subject: DocumentedProvider,
  name: string,
  { attributes }: Schema,
): Topic {
  const resource = resourceNamed(subject, name);
  return {
    notes: [
      ...lifecycleNotes(resource),
      ...versionNotes(subject, resource),
      ...tagNotes(resource),
      ...moveNotes(subject, resource),
    ],
    attributes: {
      ...attributes,
      [timeoutsName(resource.attributes)]: timeoutsBlock(resource.timeouts),
    },
    example: exampleOf(subject, name),
    comparison: comparisonOf(resource.attributes),
    imports: importsOf(`${subject.name}_${name}`, resource),
  };
}

function lifecycleNotes({ operations, versioning }: ResourceDefinition): string[] {
  if (versioning?.role === "activation") return [];
  if (versioning?.role === "nested" && !operations.create) {
    return [
      "-> The object always exists. Destroying this resource deletes the children that it manages, in one version.",
    ];
  }
  return [
    operations.create
      ? ""
      : "-> The object always exists. Creating this resource takes it over and updates it.",
    operations.delete
      ? ""
      : "~> The API cannot delete the object. Destroying this resource only removes it from the state.",
  ].filter(Boolean);
}

function tagNotes({ attributes, defaultTags = [] }: ResourceDefinition): string[] {
  return defaultTags.map(({ setting, attribute, all }) => {
    const when = attributeAt(attributes, attribute)?.forceNew ? " when the object is created" : "";
    return `-> The provider's \`${setting}\` are added to \`${attribute}\`${when}. \`${all}\` shows them together.`;
  });
}

function moveNotes(
  { name }: DocumentedProvider,
  { renamedFrom = [] }: ResourceDefinition,
): string[] {
  // A name with no underscore cannot be a whole type name.
  const names = renamedFrom.map((one) =>
    one.includes("_")
      ? `\`${name}_${one}\` (or \`${one}\` of another provider)`
      : `\`${name}_${one}\``,
  );
  if (names.length === 0) return [];
  return [
    `-> A \`moved\` block brings an existing ${names.join(" or ")} to this type, and leaves the object as it is.`,
  ];
}

function activationOf({ provider }: DocumentedProvider, parent: string): string | undefined {
  return Object.entries(provider.resources).find(
    ([, { versioning }]) => versioning?.role === "activation" && versioning.parent === parent,
  )?.[0];
}

function guaranteeList(versions: Versions): string {
  const sentence = (label: string): string => label.charAt(0).toUpperCase() + label.slice(1);
  return guaranteeRows(versions)
    .map(([label, text]) => `- **${sentence(label)}:** ${text}`)
    .join("\n");
}

function versionNotes(subject: DocumentedProvider, resource: ResourceDefinition): string[] {
  const { versioning } = resource;
  if (versioning?.role === "nested") {
    const kinds = Object.keys(versioning.kinds).map(code).join(", ");
    const which = kinds && ` Versions hold ${kinds}.`;
    const unlisted = unlistedKinds(resource).map((name) => `\`${name}\``);
    const owned =
      unlisted.length > 0
        ? ` The API cannot list ${unlisted.join(", ")}, so there only the children that you configure are managed.`
        : "";
    return [
      `An apply writes its changes to a draft version and then activates it, so they go live together.${which}${owned}`,
      guaranteeList(versioning.versions),
    ];
  }
  if (versioning?.role === "activation") return [guaranteeList(versioning.versions)];
  const activation = versioning?.role === "child" && activationOf(subject, versioning.parent);
  if (!activation) return [];
  const link = resourceLink(subject, activation);
  return [
    `~> A change is written to a draft version. It goes live only if this resource's \`revision\` is among the \`components\` of ${link}.`,
  ];
}

/** In the flat layout a child is of use only with its parent and the activation. */
function exampleOf(subject: DocumentedProvider, resource: string): string {
  const example = new Example();
  const reference = (name: string, attribute: string): Expression =>
    new Expression(`${subject.name}_${name}.${LABEL}.${attribute}`);
  const variables = (one: ResourceDefinition, given: HclObject): HclObject =>
    mapRecord(one.attributes, ({ type, sensitive = false }, name) =>
      [...foreignKeys(one), ...substanceOf(one)].includes(name) && !Object.hasOwn(given, name)
        ? example.variable(name, type.kind, sensitive)
        : undefined,
    );
  const add = (one: string, given: HclObject = {}): Example =>
    example.add({
      type: "resource",
      labels: [`${subject.name}_${one}`, LABEL],
      attributes: example.arguments(
        resourceNamed(subject, one).attributes,
        { ...variables(resourceNamed(subject, one), given), ...given },
        one !== resource,
      ),
    });

  const { versioning } = resourceNamed(subject, resource);
  if (versioning?.role !== "child" && versioning?.role !== "activation")
    return add(resource).text();
  const parent = mapRecord(versioning.versions.parameters, (at) =>
    reference(versioning.parent, at),
  );
  const children = versioning.role === "child" ? [resource] : versioning.children.slice(0, 1);
  const activation = activationOf(subject, versioning.parent);
  add(versioning.parent);
  for (const child of children) add(child, parent);
  const components = children.map((child) => reference(child, "revision"));
  if (activation) add(activation, { ...parent, components });
  return example.text();
}
