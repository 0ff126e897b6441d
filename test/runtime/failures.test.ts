import { expect, test } from "vitest";
import { crashHint, loadFailure, reasonOf } from "../../server/src/runtime/failures";

test.each([
  [
    "/onnxruntime_src/onnxruntime/core/providers/webgpu/webgpu_context.cc:129 onnxruntime::webgpu::WebGpuContext::Initialize(const onnxruntime::webgpu::WebGpuContextConfig&)::<lambda()> adapter_result.status == wgpu::RequestAdapterStatus::Success was false. Failed to get a WebGPU adapter: No supported adapters\n",
    "Failed to get a WebGPU adapter: No supported adapters",
  ],
  [
    "Load model from /m/x.onnx failed:/onnxruntime_src/onnxruntime/core/graph/model.cc:256 onnxruntime::Model::Model(onnx::ModelProto&&, const onnxruntime::PathString&, const onnxruntime::IOnnxRuntimeOpSchemaRegistryList*, const onnxruntime::logging::Logger&, const onnxruntime::ModelOptions&) Unsupported model IR version: 99",
    "Load model from /m/x.onnx failed: Unsupported model IR version: 99",
  ],
  [
    'Error: tensorprotoutils.cc:461 ValidateExternalDataPathFromDir External data path does not exist: "/my (old) models/a"',
    'Error: External data path does not exist: "/my (old) models/a"',
  ],
  [
    "/src/bridge.cc:1844 onnxruntime::Provider& onnxruntime::ProviderLibrary::Get() [ONNXRuntimeError] : 1 : FAIL : No library (yet) here",
    "No library (yet) here",
  ],
  [
    "/src/shape.h:44 void onnxruntime::Helper<T>::Check(std::function<void(int)>&, bool) const [with T = float] size == 1 was false. Bad shape",
    "Bad shape",
  ],
  [
    "E:\\_work\\1\\s\\onnxruntime\\core\\graph\\model.cc:256 onnxruntime::Model::Model Unsupported model IR version: 99\r\n",
    "Unsupported model IR version: 99",
  ],
  [
    "E:\\_work\\1\\s\\dml\\dml_provider_factory.cc(520)\\onnxruntime.dll!00007FF8: (caller: 00007FF9) Exception(1) tid(1a2c) 887A0004 Not supported.",
    "887A0004 Not supported.",
  ],
  ["/models/a.onnx is damaged\n    at a stack", "/models/a.onnx is damaged"],
])("no C++ source shows in %s", (message, reason) => {
  expect(reasonOf(new Error(message))).toBe(reason);
});

test.each([
  ["win32", "ERR_DLOPEN_FAILED", "Visual C++ Redistributable"],
  ["darwin", "ERR_DLOPEN_FAILED", "macOS 14"],
  ["linux", "ERR_DLOPEN_FAILED", "glibc 2.28"],
  ["linux", "MODULE_NOT_FOUND", "this copy of Misprint holds none for linux-"],
])("a library that does not load on %s (%s) names its remedy", (platform, code, remedy) => {
  const message = loadFailure(Object.assign(new Error("The cause\nMore"), { code }), platform);
  expect(message).toContain(remedy);
  expect(message).toMatch(/ \(The cause\)$/);
});

test("crashes name the redistributable on Windows alone", () => {
  expect(["win32", "linux"].map(crashHint)).toEqual([expect.stringContaining("Visual C++ Redistributable"), ""]);
});
