# Diagnoses every host, and collects NAME.json and NAME.tar.xz for each inventory name:
#
#   ansible-playbook -i INVENTORY npu-doctor.yml -e '{"npu_doctor_options": "--require galcore:tflite"}'
#   npu-doctor summary npu-reports/
#
# npu_doctor_options   further options of check and capture, as a list or as shell words
# npu_doctor_label     the label of the host's report and bundle; by default its inventory name
# npu_doctor_binary    the static binary; by default dist/npu-doctor-ARCHITECTURE of this checkout
# npu_doctor_output    the folder on the controller; by default npu-reports in the working directory
# npu_doctor_scratch   a folder on the host that allows running programs; by default its temporary folder
# npu_doctor_hosts     the host pattern; by default all
#
# A fault or an unreachable host is a result, and is in that host's report. The play fails only for a host where
# npu-doctor could not do its work. The hosts need Python, as Ansible's modules do.
- name: Diagnose the NPUs
  hosts: "{{ npu_doctor_hosts | default('all') }}"
  gather_facts: false
  vars:
    _folder: "{{ npu_doctor_output | default('npu-reports') | expanduser | realpath }}"
    _result: "{{ _folder }}/{{ inventory_hostname | replace('/', '_') }}"
    _given: "{{ npu_doctor_options | default([]) }}"
    _words: "{{ _given if _given is string else _given | map('quote') | join(' ') }}"
    _label: "{{ npu_doctor_label | default(inventory_hostname) | string }}"
    _options: "{{ _words if '--label' in _words else '--label=' ~ (_label | quote) ~ ' ' ~ _words }}"
    _static: "{{ playbook_dir }}/../../dist/npu-doctor-{{ _machine.stdout | basename }}"
    _doctor: "{{ (_scratch.path ~ '/npu-doctor') | quote }}"

  tasks:
    # An earlier run's pass must not stand for a host that does not answer today.
    - name: Reset the results on the controller
      delegate_to: localhost
      become: false
      vars:
        ansible_become: false
      block:
        - name: Make the folder
          ansible.builtin.file:
            path: "{{ _folder }}"
            state: directory

        - name: Remove the earlier bundle
          ansible.builtin.file:
            path: "{{ _result }}.tar.xz"
            state: absent

        - name: Record that there is no report yet
          ansible.builtin.copy:
            dest: "{{ _result }}.json"
            content: "{{ _report | to_nice_json }}\n"
          vars:
            _report:
              schema_version: 1
              verdict: unknown
              error: {code: not-collected, message: "the host was unreachable, or npu-doctor did not run on it"}

    - name: Find the architecture
      ansible.builtin.command: uname -m
      register: _machine
      changed_when: false
      ignore_unreachable: true

    - name: Leave out an unreachable host
      ansible.builtin.meta: end_host
      when: _machine is unreachable

    - name: Make a temporary folder
      ansible.builtin.tempfile:
        state: directory
        prefix: npu-doctor.
        path: "{{ npu_doctor_scratch | default(omit) }}"
      register: _scratch
      changed_when: false

    - name: Diagnose and collect
      block:
        - name: Copy npu-doctor
          ansible.builtin.copy:
            src: "{{ npu_doctor_binary | default(_static) }}"
            dest: "{{ _scratch.path }}/npu-doctor"
            mode: "0700"
          changed_when: false

        - name: Check
          ansible.builtin.shell: >-
            {{ _doctor }} check --format json {{ _options }} > {{ _scratch.path | quote }}/report.json
          register: _check
          changed_when: false
          failed_when: _check.rc not in [0, 1, 2, 3]

        - name: Fetch the report
          ansible.builtin.fetch:
            src: "{{ _scratch.path }}/report.json"
            dest: "{{ _result }}.json"
            flat: true

        - name: Stop at bad usage or unreadable input
          ansible.builtin.fail:
            msg: "npu-doctor could not check this host; see {{ _result }}.json. {{ _check.stderr }}"
          when: _check.rc == 2

        - name: Capture a bundle
          ansible.builtin.shell: >-
            {{ _doctor }} capture -o {{ _scratch.path | quote }}/bundle.tar.xz {{ _options }}
          changed_when: false

        - name: Fetch the bundle
          ansible.builtin.fetch:
            src: "{{ _scratch.path }}/bundle.tar.xz"
            dest: "{{ _result }}.tar.xz"
            flat: true
      always:
        - name: Remove the temporary folder
          ansible.builtin.file:
            path: "{{ _scratch.path }}"
            state: absent
          changed_when: false
