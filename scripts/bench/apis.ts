import { FakeApi } from "../../test/fakes/fake-api.js";
import type { Json } from "../../test/support/engine-output.js";

/** Serves widgets.yaml. It returns the members in another order. */
export function widgetsApi(): FakeApi {
  const widgets: Json[] = [];
  return new FakeApi()
    .route("POST /widgets", ({ body }) => {
      const widget = { ...body, id: String(widgets.length) };
      widgets.push(widget);
      return { status: 201, body: widget };
    })
    .route("GET /widgets/{id}", ({ params }) => {
      const widget = widgets[Number(params.id)];
      return { body: { ...widget, members: widget.members.toReversed() } };
    });
}

/** Serves one of GitHub's labels. */
export function labelApi(): FakeApi {
  let label: Json;
  return new FakeApi()
    .route("POST /repos/{owner}/{repo}/labels", ({ body }) => {
      label = { ...body, id: 1, default: false };
      return { status: 201, body: label };
    })
    .route("GET /repos/{owner}/{repo}/labels/{name}", () => ({
      status: label ? 200 : 404,
      body: label,
    }));
}
