import { runtimeAttributes } from "../../definitions/attributes.js";
import type { AttributeModel } from "../../model/attribute.js";
import type { ActionModel, ActivationModel, EphemeralModel } from "../../model/features.js";
import type { InvocationModel, ListResourceModel } from "../../model/features.js";
import { actionArguments } from "../../runtime/features/action.js";
import { activationSchema } from "../../runtime/features/activate-version.js";
import type { Attributes } from "../../runtime/schema/types.js";
import { mapRecord } from "../../runtime/values/value.js";
import { Expression, type HclObject } from "../samples/hcl.js";
import { blockExample, lookupTopic } from "./data-source-topic.js";
import { Example, LABEL } from "./example.js";
import { resourceLink, resourceNamed, type Subject, type Topic } from "./topic.js";

const EPHEMERAL_NOTE =
  "-> Its values are never stored in a plan or a state. It needs Terraform 1.10 or OpenTofu 1.11, or later.";

function inputsOf({ parameters, filters, attributes }: InvocationModel): AttributeModel[] {
  return [...parameters, ...filters, ...attributes];
}

export function ephemeralTopic(subject: Subject, model: EphemeralModel): Topic {
  const { name } = model;
  if (model.kind === "lookup") {
    const topic = lookupTopic(
      subject,
      "ephemeral-resources",
      name,
      resourceNamed(subject, model.resource),
    );
    return { ...topic, notes: [...topic.notes, EPHEMERAL_NOTE] };
  }
  const inputs = inputsOf(model);
  return {
    kind: "ephemeral-resources",
    name,
    description: model.description,
    deprecated: model.deprecated,
    notes: [EPHEMERAL_NOTE],
    attributes: runtimeAttributes(inputs),
    example: blockExample("ephemeral", `${subject.name}_${name}`, inputs, false),
  };
}

export function listTopic(subject: Subject, { name, dataSource }: ListResourceModel): Topic {
  const source = subject.model.dataSources?.find((one) => one.name === dataSource);
  const inputs = [...(source?.parameters ?? []), ...(source?.filters ?? [])];
  const example = new Example();
  const config = example.arguments(inputs, undefined, true);
  example.add({
    type: "list",
    labels: [`${subject.name}_${name}`, LABEL],
    attributes: { provider: new Expression(subject.name) },
    blocks: Object.keys(config).length > 0 ? [{ type: "config", attributes: config }] : [],
  });
  return {
    kind: "list-resources",
    name,
    description: source?.description,
    deprecated: source?.deprecated,
    notes: [
      `Finds existing objects of ${resourceLink(subject, name)}, ready for import.`,
      "-> Put the block in a `.tfquery.hcl` file and run `terraform query`. It needs Terraform 1.14 or later.",
    ],
    attributes: runtimeAttributes(inputs),
    example: example.text(),
  };
}

interface ActionParts {
  readonly description?: string;
  readonly deprecated?: boolean;
  readonly attributes: Attributes;
  readonly config: HclObject;
}

export function actionTopic(subject: Subject, model: ActionModel): Topic {
  const typeName = `${subject.name}_${model.name}`;
  const example = new Example();
  const { config, ...parts } =
    model.kind === "activation" ? activationParts(subject, model) : requestParts(model, example);
  const blocks = Object.keys(config).length > 0 ? [{ type: "config", attributes: config }] : [];
  return {
    ...parts,
    kind: "actions",
    name: model.name,
    notes: [
      `-> Run it with \`terraform apply -invoke=action.${typeName}.${LABEL}\`, or from a resource's \`action_trigger\`. It needs Terraform 1.14 or later.`,
    ],
    example: example.add({ type: "action", labels: [typeName, LABEL], blocks }).text(),
  };
}

function requestParts(model: InvocationModel, example: Example): ActionParts {
  const inputs = inputsOf(model);
  const attributes = actionArguments(runtimeAttributes(inputs));
  const { description, deprecated } = model;
  return { description, deprecated, attributes, config: example.arguments(inputs) };
}

function activationParts(subject: Subject, { resource }: ActivationModel): ActionParts {
  const { parameters = {} } = resourceNamed(subject, resource).versioning?.versions ?? {};
  const config = { ...mapRecord(parameters, () => LABEL), version: "1" };
  return { ...activationSchema(parameters), config };
}
