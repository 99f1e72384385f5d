// What a delegate took of a TensorFlow Lite graph, and what each node costs. Both are read from the interpreter's own
// plan, which the C API shows only to a delegate while it prepares.
#pragma once

#include "feeds.h"
#include "tflite_api.h"

/// Must be called before an interpreter gets the delegate. One of the opaque kind cannot be watched.
void watchDelegate(TfLiteDelegate* delegate);

/// The interpreter's inputs and outputs are in its main graph, so any one of them tells which graph that is.
void reportPlan(const TfLiteTensor* ofMainGraph);
void measureNodes(const TfLiteTensor* ofMainGraph, const Runtime* runtime);
