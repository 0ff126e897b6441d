import { createSpeller } from "../spelling/models";
import { createRuntime } from "./onnx";
import { serve } from "./serve";

process.title = "misprint-models";
serve(createSpeller, createRuntime);
