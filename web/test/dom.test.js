import assert from "node:assert/strict";
import { test } from "node:test";
import { Window } from "happy-dom";
import { h, render } from "../assets/lib/dom.js";

globalThis.document = new Window().document;

test("a row keeps the focus wherever a list moves it", () => {
  const list = (order) => [...order].map((key) => h("li", { key }, h("button", { id: key }, key)));
  for (const order of ["abcd", "dcba", "bcda", "dabc", "cxa", "badc"]) {
    for (const focused of [..."abcd"].filter((key) => order.includes(key))) {
      render(document.body, list("abcd"));
      const button = document.getElementById(focused);
      button.focus();
      render(document.body, list(order));
      assert.equal(document.body.textContent, order);
      assert.ok(document.activeElement === button, `${focused} has lost the focus in ${order}`);
    }
  }
});
