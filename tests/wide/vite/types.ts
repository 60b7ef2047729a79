/** Never run: it compiles only if each expression has exactly the type beside it. */
import type { Gpu, WebCLDevice } from "pagecl";
import { arrays, type Complex, type NDArray } from "pagecl/array";

type Same<A, B> = [A, B] extends [B, A] ? (0 extends 1 & A ? false : true) : false;
declare function is<Expected>(): <Actual>(
  value: Actual,
  ...proof: Same<Actual, Expected> extends true ? [] : [never]
) => void;
declare const gpu: Gpu;
declare const someNumber: number;

const np = arrays(gpu);
const floats = np.array(new Float32Array(4), [2, 2]);
const bytes = np.zeros(4, { dtype: "uint8" });
const shorts = np.ones(4, { dtype: "int16" });

is<Float32Array<ArrayBuffer>>()(await floats.mul(0.5).add(someNumber).sqrt().read());
is<"float64">()(np.array([[1, 2]]).dtype);
is<"float32">()(np.add(floats, shorts).dtype);
is<"float64">()(floats.matmul(np.zeros(2, { dtype: "int32" })).dtype);
is<"int16">()(bytes.add(np.zeros(4, { dtype: "int8" })).dtype);
is<"float64">()(np.add(shorts, np.zeros(4, { dtype: "uint64" })).dtype);
is<"uint8">()(bytes.add(1).dtype);
is<"float64">()(bytes.mul(0.5).dtype);
is<"uint8" | "float64">()(bytes.mul(someNumber).dtype);
is<"float16">()(np.exp(bytes).dtype);
is<"float64">()(shorts.div(shorts).dtype);
is<"complex64">()(floats.mul({ re: 0, im: 1 }).dtype);
is<"float32">()(np.fft.fft(floats).abs().dtype);
is<"float32">()(np.concatenate([floats, shorts]).dtype);
is<"int32">()(bytes.sum({ dtype: "int32" }).dtype);
is<"float32">()(np.random.normal(3, { dtype: "float32" }).dtype);
is<number>()(await np.sum(bytes, { axis: 0 }).item());
is<number>()(await ((a: NDArray<"float64">) => a.sub(a.mean()).pow(2).erf().max().item())(np.zeros(3)));
is<"bool">()(floats.hypot(shorts).signbit().dtype);
is<"float32">()(np.linalg.svd(floats.mul({ re: 0, im: 1 }))[1].dtype);
is<"float64">()(np.median(bytes).dtype);
is<"float32">()(np.einsum("ij,j", floats, shorts).dtype);
is<"int32">()((await np.loadtxt("a.csv", { dtype: "int32" })).dtype);
is<boolean>()(await np.less(floats, 1).any().item());
is<Complex>()(await np.fft.fft(shorts).item());
// @ts-expect-error: the result is float64.
const _narrow: NDArray<"float32"> = np.zeros(3);
// @ts-expect-error: there is no such option.
floats.sum({ axes: 0 });

const Body = await (await gpu.build("")).struct<{ mass: number }>("Body");
is<{ mass: number }[]>()(await gpu.buffer(Body, 4).slice(1).read());
is<Float32Array<ArrayBuffer>>()(await gpu.image(Float32Array, { width: 1, height: 1 }).read());
// @ts-expect-error: there is no such field.
gpu.buffer(Body, [{ weight: 1 }]);

const context = webcl.createContext(webcl.DEVICE_TYPE_GPU);
is<WebCLDevice[]>()(context.getInfo(webcl.CONTEXT_DEVICES));
is<string>()(webcl.getPlatforms()[0].getDevices()[0].getInfo(webcl.DEVICE_NAME));
context
  .createCommandQueue()
  .enqueueReadBuffer(
    context.createBuffer(webcl.MEM_READ_WRITE, 4),
    true,
    0,
    4,
    new Int32Array(1),
    null,
    new WebCLEvent(),
  );
