import { createSpeller } from "../spelling/create-speller";
import { createRuntime } from "./onnx";
import { serve } from "./serve";

process.title = "misprint-models";
serve(createSpeller, createRuntime);
