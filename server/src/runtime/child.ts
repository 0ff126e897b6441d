import { createSpeller } from "../spelling/create-speller";
import { createRuntime } from "./onnx";
import { serve } from "./serve";

serve(createSpeller, createRuntime);
