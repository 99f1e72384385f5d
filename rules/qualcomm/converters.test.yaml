tests:
  - name: qualcomm-log-no-translation
    log: |
      2025-01-07 10:00:01,453 - 230 - ERROR - Encountered Error: 'No translation registered for op type onnx_erf.'
      Traceback (most recent call last):
      File "/sdk/lib/python/qti/aisw/converters/common/converter_ir/translation.py", line 9, in get
          raise KeyError("No translation registered for op type {}.".format(op_type))
      KeyError: 'No translation registered for op type onnx_erf.'
    near_miss: &converted |
      2025-01-07 10:00:01,453 - 235 - WARNING - WARNING_OP_VERSION_NOT_SUPPORTED: Operation Resize Not Supported. Expected operator version: [10]
      2025-01-07 10:00:02,453 - 235 - INFO - INFO_CONVERSION_SUCCESS: Conversion completed successfully
    fires: converter.operator-stops
    says: [cannot convert erf, export GELU as one operator]
  - {name: qualcomm-log-converted, log: *converted, healthy: true}
  - name: qualcomm-log-list-of-operators
    log: |
      File "/sdk/lib/python/qti/aisw/converters/relay/importers/pytorch_importer.py", line 9, in convert
      NotImplementedError: The following operators are not implemented: ['aten::roll', 'aten::fft_fft']
    near_miss: "NotImplementedError: The following operators are not implemented: ['aten::roll']"
    fires: converter.operator-stops
    says: ["aten::roll and aten::fft_fft"]
  - name: qualcomm-log-dynamic-inputs
    log: "RuntimeError: Missing command line inputs for dynamic inputs ['images'] in the model."
    fires: converter.dynamic-shape
    says: [--source_model_input_shape]
  - name: qualcomm-log-not-sourced
    log: |
      File "/sdk/bin/x86_64-linux-clang/qnn-onnx-converter", line 14, in <module>
          from qti.aisw.converters import onnx
      ModuleNotFoundError: No module named 'qti'
    near_miss: "ModuleNotFoundError: No module named 'qtitools'"
    fires: converter.not-set-up
    says: [envsetup.sh]
  - name: qualcomm-log-unknown-error
    log: "2025-01-07 10:00:01,453 - 273 - ERROR - Encountered Error: key not found"
    near_miss: "2025-01-07 10:00:01,453 - ERROR - Encountered Error: key not found"
    fires: converter.failed
  - {name: qualcomm-log-no-command, log: "bash: snpe-onnx-to-dlc: command not found", fires: converter.not-set-up}
  - name: qualcomm-log-package-missing
    log: |
      File "/sdk/lib/python/qti/aisw/converters/common/utils/io_utils.py", line 9, in <module>
          import yaml
      ModuleNotFoundError: No module named 'yaml'
    near_miss: "  File \"/home/me/app.py\", line 9, in <module>\nModuleNotFoundError: No module named 'yaml'"
    fires: converter.package-missing
    says: [cannot load yaml, check-python-dependency]
  - name: qualcomm-log-other-python
    log: |
      File "/sdk/lib/python/qti/aisw/converters/common/__init__.py", line 9, in <module>
      ImportError: libpython3.10.so.1.0: cannot open shared object file: No such file or directory
    fires: converter.other-version
  - name: qualcomm-log-input-list
    log: "2025-01-07 10:00:01,453 - 230 - ERROR - Encountered Error: Could not read the input list list.txt"
    near_miss: "2025-01-07 10:00:01,453 - uploader - ERROR - Could not read the input list list.txt"
    fires: converter.calibration-data
  - name: qualcomm-log-generator-refuses-a-type
    log: |
      [ ERROR ] validateNativeOps master op validator /head/Gather:qti.aisw:Gather failed 3110
      [ ERROR ] QnnModel::addNode() validating node /head/Gather failed.
    fires: qualcomm.operation-refused
    says: ["model: Gather"]
  - name: qualcomm-log-converter-lacks-a-library
    log: "snpe-dlc-graph-prepare: error while loading shared libraries: libc++.so.1: cannot open shared object file: No such file"
    near_miss: "snpe-net-run: error while loading shared libraries: libc++.so.1: cannot open shared object file: No such file"
    fires: converter.package-missing
    says: ['system''s package that has libc\+\+']
