format: 1
waivers:
  - {rule: model.cut, subject: "*m.tflite", reason: The next model has no such operator., expires: 2999-01-01}
